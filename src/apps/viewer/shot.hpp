#pragma once

#include <cstdint>
#include <filesystem>

#include "raypool/camera.hpp"
#include "raypool/scene.hpp"
#include "raypool/settings.hpp"

namespace raypool::viewer {

// The files that the viewer reads, and how.
struct Source {
    std::filesystem::path scene;
    LoadOptions load;
    std::filesystem::path environment;  // empty unless the environment is a file's
};

// What the picture's colours mean: light, an AOV, or the work itself.
enum class Showing { Light, BaseColor, Normal, Depth, Id, Workgroup, Cost, LanesBusy };

// All that decides the samples of a picture. Any change to it starts them again.
struct Shot {
    Camera camera;
    RenderSettings settings;  // with the window's size
    uint32_t samples = 256;   // at which refining stops
    Showing showing = Showing::Light;
    bool denoise = false;  // once it has them all
};

}  // namespace raypool::viewer
