#pragma once

#include <cstdint>

#include "raypool/settings.hpp"

namespace raypool {

// How the scene's BVH was built. The BVHs of repeated meshes count only in `bytes`.
struct TreeStats {
    bool onDevice = false;
    double seconds = 0;  // by the wall clock, without placing or uploading the triangles
    uint64_t bytes = 0;  // of nodes and triangle positions in the device's memory
};

// The work done since the last restart.
struct RenderStats {
    uint32_t samplesPerPixel = 0;
    uint64_t paths = 0;
    uint64_t rays = 0;              // camera, bounce and shadow rays
    uint64_t nonfiniteSamples = 0;  // counted, and left out of the picture
    uint64_t submits = 0;
    double longestSubmitMs = 0;
    uint64_t unfinishedPixels = 0;  // with RenderSettings::noise, those that still take samples
    TreeStats tree;                 // the reference renderer leaves it at 0
    double denoiseSeconds = 0;      // that the latest denoising on the device took
    // What the picture is traced with; never Auto. They mean nothing for the reference renderer.
    Traversal traversal = Traversal::Compute;
    Scheduler scheduler = Scheduler::Pool;
};

}  // namespace raypool
