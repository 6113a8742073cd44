#pragma once

#include "gpu/queue.hpp"
#include "interop/frame.h"
#include "pack/sky.hpp"
#include "raypool/settings.hpp"

namespace raypool::render {

// The environment of one picture.
struct StagedSky {
    interop::Sky onDevice;
    bool isSampled = false;  // if lights are

    bool isUniform() const { return onDevice.size == glm::uvec2(1); }
};

// The latest environment in a device's memory, where it serves scene after scene.
class DeviceSky {
public:
    explicit DeviceSky(gpu::Queue& queue) : queue_(queue) {}

    // Uploads the environment, which must be set, unless the last call's will do.
    StagedSky stage(const RenderSettings& settings);

private:
    void upload(const Environment& environment, pack::SkyDraws draws);

    gpu::Queue& queue_;
    Environment environment_;
    pack::SkyDraws draws_{};
    gpu::Buffer texels_;
    gpu::Buffer table_;
    interop::Sky sky_{};
};

}  // namespace raypool::render
