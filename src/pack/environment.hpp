#pragma once

#include <vector>

#include "interop/lights.h"
#include "raypool/image.hpp"

namespace raypool::pack {

// All of interop::Sky but its texels, which are the map's own.
struct EnvironmentLight {
    glm::uvec2 size;
    glm::uvec2 cells;
    std::vector<interop::CumulativeSlot> table;  // empty if the map is black
};

// What the table's samples must find: all of the light, or above all what the BSDF's samples miss.
enum class EnvironmentDraws : uint8_t { Alone, BesideBsdf };

EnvironmentLight packEnvironment(const Image& map, EnvironmentDraws draws);

}  // namespace raypool::pack
