#pragma once

#include "gpu/queue.hpp"
#include "interop/frame.h"
#include "raypool/settings.hpp"

namespace raypool::render {

// The environment of one picture.
struct StagedSky {
    interop::Sky onDevice;
    bool shines;

    bool isUniform() const { return onDevice.size == glm::uvec2(1); }
};

// The latest environment in a device's memory, where it serves scene after scene.
class DeviceSky {
public:
    explicit DeviceSky(gpu::Queue& queue) : queue_(queue) {}

    // Uploads the environment, which must be set, unless it is the last call's.
    StagedSky stage(const RenderSettings& settings);

private:
    void upload(const Environment& environment);

    gpu::Queue& queue_;
    Environment environment_;
    gpu::Buffer texels_;
    gpu::Buffer table_;
    interop::Sky sky_{};
};

}  // namespace raypool::render
