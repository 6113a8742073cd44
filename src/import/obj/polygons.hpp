#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "import/messages.hpp"

namespace raypool::importer::obj {

// Indices from 0, all in range; uv and normal are negative where the file gives none.
struct Corner {
    int32_t position = 0;
    int32_t uv = -1;
    int32_t normal = -1;

    bool operator==(const Corner&) const = default;
    bool operator<(const Corner& other) const {
        return std::tie(position, uv, normal) < std::tie(other.position, other.uv, other.normal);
    }
};

struct Face {
    size_t line = 0;
    size_t firstCorner = 0;
    size_t cornerCount = 0;       // at least 3
    uint32_t smoothingGroup = 0;  // 0 is flat
};

// The faces of one object or group that share a material.
struct Part {
    std::string name;
    std::string material;  // with any comment; empty if the file names none
    std::vector<Face> faces;
};

// What an OBJ file says of its surfaces. The values may not be finite.
struct Polygons {
    glm::dvec3 origin{0.0};
    std::vector<glm::vec3> positions;  // from the origin
    std::vector<glm::vec4> colors;     // linear; empty, or one for each position
    std::vector<glm::vec2> uvs;        // v = 0 is a texture's top row
    std::vector<glm::vec3> normals;
    std::vector<Corner> corners;
    std::vector<Part> parts;
    std::vector<std::string> libraries;  // what follows each mtllib

    std::span<const Corner> cornersOf(const Face& face) const {
        return std::span(corners).subspan(face.firstCorner, face.cornerCount);
    }

    std::vector<glm::dvec3> positionsOf(const Face& face) const {
        std::vector<glm::dvec3> points;
        points.reserve(face.cornerCount);
        for (const Corner& corner : cornersOf(face))
            points.emplace_back(positions[corner.position]);
        return points;
    }
};

// Refuses text that holds no face.
Polygons readPolygons(std::string_view text, Report& report);

}  // namespace raypool::importer::obj
