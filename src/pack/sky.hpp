#pragma once

#include <vector>

#include "interop/lights.h"
#include "raypool/image.hpp"

namespace raypool::pack {

// The arrays of interop::Sky.
struct Sky {
    glm::uvec2 size;
    glm::uvec2 cells;
    std::vector<glm::vec3> texels;
    std::vector<interop::AliasSlot> table;  // empty if the map is black
};

Sky packSky(const Image& map);

}  // namespace raypool::pack
