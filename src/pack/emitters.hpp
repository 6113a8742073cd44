#pragma once

#include <span>
#include <vector>

#include "interop/lights.h"
#include "interop/material.h"

namespace raypool::pack {

// The arrays of interop::Emitters.
struct Emitters {
    std::vector<uint32_t> triangles;
    std::vector<interop::AliasSlot> table;
};

// Chooses triangles by their power, and sets each material's emitterPdfArea to match.
Emitters packEmitters(std::span<const interop::Triangle> triangles,
                      std::span<interop::Material> materials);

}  // namespace raypool::pack
