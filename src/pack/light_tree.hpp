#pragma once

#include <vector>

#include "core/bounds.hpp"
#include "interop/lights.h"

namespace raypool::pack {

struct LightBounds {
    Bounds box;
    glm::vec3 axis;  // the way that it shines; zero if it shines all ways
    double power;    // its intensity along the axis; above 0
    uint32_t leaf;   // the caller's name for it
};

// Reorders `lights` to be the tree's leaves. There is one node fewer than lights.
std::vector<interop::LightNode> buildLightTree(std::vector<LightBounds>& lights);

}  // namespace raypool::pack
