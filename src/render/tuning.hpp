#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "interop/film.h"
#include "pool/plan.hpp"
#include "render/driver_kernel.hpp"

namespace raypool::render {

// For the viewer, tests and benchmarks. Only the overlay changes the picture by more than rounding.
struct Tuning {
    std::function<void(pool::Shape&)> adjustShape;
    std::optional<uint32_t> maxPassPaths;
    uint32_t overlay = interop::kOverlayNone;
    std::optional<LaunchLayout> launch;  // for Traversal::Driver
    std::optional<bool> wavefront;       // by default, where shading is dear
    std::optional<uint32_t> waveSlots;
    uint32_t keptKinds = 32;    // of picture, whose compiled kernels stay on the device
    bool timesShading = false;  // a wavefront's, which slows it
    uint32_t trianglesPerDriverBvh = kTrianglesPerDriverBvh;  // when its BVHs are first built
};

}  // namespace raypool::render
