#pragma once

#include "gpu/queue.hpp"
#include "interop/frame.h"
#include "pack/environment.hpp"
#include "pack/sun_mirrors.hpp"
#include "raypool/settings.hpp"

namespace raypool::render {

// The environment of one picture.
struct StagedEnvironment {
    interop::EnvironmentLight onDevice;
    bool isSampled = false;  // if lights are
    std::optional<pack::Sun> sun;

    bool isUniform() const { return onDevice.size == glm::uvec2(1); }
};

// Whether light samples go to the settings' environment, which must be set, unless it is black.
bool wouldSampleEnvironment(const RenderSettings& settings);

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
    std::optional<pack::Sun> sun_;
    gpu::Buffer texels_;
    gpu::Buffer table_;
    interop::EnvironmentLight onDevice_{};
};

}  // namespace raypool::render
