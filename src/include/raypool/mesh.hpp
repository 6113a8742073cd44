#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "raypool/export.hpp"

namespace raypool {

// Flat arrays. Each of the optional ones is empty, or has its numbers for every vertex.
struct MeshArrays {
    std::span<const float> positions;     // x, y and z of each vertex
    std::span<const uint32_t> triangles;  // three vertices each, anticlockwise seen from the front
    std::span<const float> normals;       // 3, of any length; without them it is shaded flat
    std::span<const float> uvs;           // 2; (0, 0) is a texture's top left
    std::span<const float> colors;        // 3, or 4 with alpha; linear, from 0 to 1
    std::span<const float> tangents;   // 4, as in glTF; by default, made if a material needs them
    std::span<const float> secondUvs;  // 2
    std::string name;
    // In place of `positions`, where floats would lose the detail of something far away.
    std::span<const double> precisePositions;
    std::array<double, 3> origin{};  // added to either kind of position
};

// Triangles from memory. It never changes, and copies share its arrays.
class RAYPOOL_API Mesh {
public:
    // Checks and copies the arrays.
    explicit Mesh(const MeshArrays& arrays);

    // For the library's own use. These two are not part of the API.
    struct Data;
    const Data& data() const { return *data_; }

private:
    std::shared_ptr<const Data> data_;
};

}  // namespace raypool
