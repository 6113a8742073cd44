#pragma once

#include <vector>

#include "interop/material.h"
#include "scene/world.hpp"

namespace raypool::pack {

// The scene's own arrays of interop::Appearance.
struct Appearance {
    std::vector<interop::Material> materials;
    std::vector<interop::Texture> textures;
    std::vector<uint32_t> texels;
};

Appearance packAppearance(const scene::World& world);

}  // namespace raypool::pack
