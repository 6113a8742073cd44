#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "gpu/adapter.hpp"
#include "interop/film.h"
#include "pool/plan.hpp"
#include "raypool/settings.hpp"

namespace raypool::render {

// For the driver's traversal: how a pass's paths, in which a pixel's samples are neighbours, are
// dealt to a launch's lanes. It does not change the picture.
struct LaunchLayout {
    uint32_t pathsPerLane = 8;
    // So many lanes take turns at one run of paths. With 1, a lane stays on its pixel; with a
    // subgroup's size, all of a subgroup's lanes start on the same pixel.
    uint32_t spread = 32;
    uint32_t columns = 0;  // of a launch, rounded up to whole tiles; 0 makes it one row

    static LaunchLayout suiting(const gpu::Adapter& adapter);
};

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
    // The driver builds a BLAS in one submit, so a larger one is split.
    uint32_t trianglesPerDriverBvh = 1u << 22;
};

}  // namespace raypool::render
