#pragma once

#include <cstdint>

#include "raypool/settings.hpp"

namespace raypool::pack {

// A TLAS slows every ray, so a mesh is copied for each use until that would add more triangles
// than this.
constexpr uint64_t kMostCopiedTriangles = uint64_t{1} << 21;

// No array of such a BLAS passes 1.2 GiB, even if spatial splits list its triangles again.
constexpr uint32_t kMostTrianglesPerBlas = 1u << 24;

// How a scene is packed. None of it changes the picture, but for rounding.
struct Options {
    uint64_t mostCopiedTriangles = kMostCopiedTriangles;
    TreeBuilder tree = TreeBuilder::Auto;
    uint64_t expectedPaths = 0;  // that will be traced through the scene; 0 if unknown
    bool flatten = false;        // as in BuildSettings
    uint32_t mostTrianglesPerBlas = kMostTrianglesPerBlas;
    bool forDriver = false;  // the Vulkan driver builds the BVHs, and raypool builds none

    bool operator==(const Options&) const = default;
};

}  // namespace raypool::pack
