#pragma once

#include <cstdint>
#include <memory>

#include "raypool/camera.hpp"
#include "raypool/image.hpp"
#include "raypool/settings.hpp"
#include "raypool/stats.hpp"
#include "scene/world.hpp"

namespace raypool::reference {

// The slow, obvious answer to docs/light.md. It shares no method with the shaders.
class PathTracer {
public:
    // `world` is validated and must outlive this.
    explicit PathTracer(const scene::World& world);
    ~PathTracer();

    // The camera and the settings are valid, and the environment is not null.
    void restart(const Camera& camera, const RenderSettings& settings);
    void addSamples(uint32_t count);
    Image image() const;
    RenderStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace raypool::reference
