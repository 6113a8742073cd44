#pragma once

#include <cstdint>

namespace raypool {

// The work done since the last restart.
struct RenderStats {
    uint32_t samplesPerPixel = 0;
    uint64_t paths = 0;
    uint64_t rays = 0;              // camera, bounce and shadow rays
    uint64_t nonfiniteSamples = 0;  // counted, and left out of the picture
    uint64_t submits = 0;
    double longestSubmitMs = 0;
    uint64_t unfinishedPixels = 0;  // with RenderSettings::noise, those that still take samples
};

}  // namespace raypool
