#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "apps/viewer/shot.hpp"
#include "render/path_tracer.hpp"

namespace raypool::viewer {

render::FilmView filmViewOf(Showing showing);

// A scene on the device, with the path tracer that `render` uses too.
class Stage {
public:
    Stage(const gpu::Device& device, Scene scene);

    // Any thread may read this; the rest is for one at a time.
    const Scene& scene() const { return scene_; }

    render::PathTracer& tracer() { return tracer_; }

    // Starts the shot's picture at any size. The shot must have an environment.
    void restart(const Shot& shot, const glm::uvec2& size);

    // What the shot's camera sees first along its axis. The picture then needs a restart.
    std::optional<glm::dvec3> pick(Shot shot);

private:
    Scene scene_;
    render::PathTracer tracer_;
    std::optional<uint32_t> maxPassPaths_;
};

}  // namespace raypool::viewer
