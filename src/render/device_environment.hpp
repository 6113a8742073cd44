#pragma once

#include "gpu/queue.hpp"
#include "interop/frame.h"
#include "pack/environment.hpp"
#include "raypool/settings.hpp"

namespace raypool::render {

// The environment of one picture.
struct StagedEnvironment {
    interop::EnvironmentLight onDevice;
    bool isSampled = false;  // if lights are

    bool isUniform() const { return onDevice.size == glm::uvec2(1); }
};

// The latest environment in a device's memory, where it serves scene after scene.
class DeviceEnvironment {
public:
    explicit DeviceEnvironment(gpu::Queue& queue) : queue_(queue) {}

    // Uploads the environment, which must be set, unless the last call's will do.
    StagedEnvironment stage(const RenderSettings& settings);

private:
    void upload(const Environment& environment, pack::EnvironmentDraws draws);

    gpu::Queue& queue_;
    Environment environment_;
    pack::EnvironmentDraws draws_{};
    gpu::Buffer texels_;
    gpu::Buffer table_;
    interop::EnvironmentLight onDevice_{};
};

}  // namespace raypool::render
