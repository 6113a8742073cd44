#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scene/world.hpp"

namespace raypool::scene {

// What can be seen of a mesh in some material. That leaves out triangles with no area, surfaces
// that are wholly clear, and the clear margins of cut-outs. Bounds and framing follow it.
struct Outline {
    uint32_t mesh = 0;
    std::optional<Shared<std::vector<glm::vec3>>> points;  // around it, unless it is all the mesh
};

struct Outlines {
    std::vector<Outline> distinct;
    std::vector<uint32_t> ofInstance;
};

// Each is traced once, and kept with its mesh.
Outlines findOutlines(const World& world);

}  // namespace raypool::scene
