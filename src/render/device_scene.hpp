#pragma once

#include <vector>

#include "gpu/queue.hpp"
#include "interop/frame.h"
#include "pack/geometry.hpp"
#include "raypool/camera.hpp"
#include "raypool/settings.hpp"
#include "scene/world.hpp"

namespace raypool::render {

// What a kernel needs to trace one picture.
struct Staging {
    interop::Frame frame;
    uint32_t features;  // of interop/features.h
};

// A world and its latest environment, in a device's memory.
class DeviceScene {
public:
    DeviceScene(gpu::Queue& queue, const scene::World& world, const pack::Options& options = {});

    // Uploads the environment, which must be set, unless it is the last call's.
    Staging stage(const Camera& camera, const RenderSettings& settings);

private:
    void uploadSky(const Environment& environment);
    uint32_t samplingFeatures(const RenderSettings& settings) const;

    gpu::Queue& queue_;
    std::vector<gpu::Buffer> buffers_;
    interop::Frame frame_{};
    uint32_t features_;
    pack::Extent extent_;

    Environment environment_;
    gpu::Buffer skyTexels_;
    gpu::Buffer skyTable_;
};

}  // namespace raypool::render
