#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "import/import.hpp"
#include "import/messages.hpp"

namespace raypool::importer {

// What a PLY, an STL or an OFF says. Each attribute is empty or complete, and values may not be
// finite. Colours are as makeLinear takes them, and v = 0 is a texture's bottom row.
struct PolygonMesh {
    // Faces that share an object and a texture.
    struct Part {
        uint32_t object;
        std::optional<uint32_t> texture;
    };

    std::vector<glm::dvec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec4> colors;

    std::vector<uint32_t> corners;  // of each face in turn, as indices of `positions`
    std::vector<glm::vec2> cornerUvs;

    std::vector<uint32_t> faceStarts{0};  // in `corners`, with the end of the last face
    std::vector<glm::vec4> faceColors;
    std::vector<uint32_t> faceParts;  // if it is empty, all are of the first part

    std::vector<Part> parts = {Part{}};
    std::vector<std::string> objectNames = {""};  // the file's name stands in for an empty one
    std::vector<std::string> textureFiles;

    size_t faceCount() const { return faceStarts.size() - 1; }

    // Refuses an index that is not one of `vertexCount`, and a face past the limit of triangles.
    // One of fewer than three corners is left out, with a warning and the result false.
    bool addFace(std::span<const double> indices, uint64_t vertexCount, Report& report);
};

// Refuses the counts of a header if they are past a limit.
void checkCounts(uint64_t vertices, uint64_t faces);

// Triangulates it, and loads its textures. With no faces it is a point cloud.
Imported lower(PolygonMesh polygons, const std::filesystem::path& path, const Options& options,
               Report& report);

}  // namespace raypool::importer
