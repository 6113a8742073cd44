#pragma once

#include <cstddef>
#include <cstdint>

#include "interop/features.h"
#include "raypool/renderer.hpp"

namespace raypool::api {

// The kernels that a picture of a later scene is likely to need.
class Forecast {
public:
    // For `views` pictures that are rendered together. It needs no device, so the thread that loads
    // the scene can make it. settings.environment must be set.
    Forecast(const Scene& scene, const BuildSettings& build, RenderSettings settings, size_t views);

    // Starts to compile them on other threads. The picture in hand can go on meanwhile.
    void startCompiling(Renderer& renderer) const;

private:
    RenderSettings settings_;
    uint32_t samples_;
    interop::Features features_;
};

// About how much memory its meshes and bitmaps take.
uint64_t bytesOf(const Scene& scene);

}  // namespace raypool::api
