#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "gpu/adapter.hpp"
#include "interop/film.h"
#include "pool/plan.hpp"
#include "raypool/settings.hpp"

namespace raypool::render {

// How a ray-tracing pipeline's lanes get the slots of a wave. It does not change the picture.
struct LaunchLayout {
    uint32_t slotsPerLane = 1;
    uint32_t spread = 32;  // so many lanes take turns at one run of slots
};

// For the viewer, tests and benchmarks. Unless it says so, none changes the picture by more than
// rounding.
struct Tuning {
    std::function<void(pool::Shape&)> adjustShape;
    std::optional<uint32_t> maxPassPaths;
    uint32_t overlay = interop::kOverlayNone;  // shown in place of the light
    std::optional<LaunchLayout> launch;  // makes the driver use a pipeline, and not ray queries
    std::optional<bool> wavefront;       // by default, where shading is dear
    std::optional<uint32_t> waveSlots;
    // These two change the noise. They let small tests be guided, and benchmarks not.
    std::optional<uint32_t> firstGuidedSample;
    uint32_t pilotTiles = 1u << 13;
    uint32_t keptKinds = 32;    // of picture, whose compiled kernels stay on the device
    bool timesShading = false;  // a wavefront's, which slows it
};

}  // namespace raypool::render
