#pragma once

#include <glm/vec2.hpp>
#include <memory>

#include "api/live.hpp"
#include "raypool/job.hpp"

namespace raypool::viewer {

using live::Caption;
using live::Showing;

// The renderer of one file. The thread that loads the file makes it, while the last file is still
// being traced, and from then on only the tracing thread uses it.
struct Stage {
    Renderer renderer;
    std::shared_ptr<const Scene> scene;  // that it was last given
};

// All that decides a picture. A change to any of it but the job's display starts the samples again.
struct Frame {
    Job job;  // with the window's size and a number of samples; `camera` replaces its view
    Camera camera;
    Showing showing = Showing::Light;
    std::shared_ptr<const Scene> scene;  // in the job's pose; null until one has loaded
    std::shared_ptr<Stage> stage;

    glm::uvec2 size() const { return {job.settings.width, job.settings.height}; }
    uint32_t samples() const { return job.budget.samples.value_or(kUsualSamples); }

    static constexpr uint32_t kUsualSamples = 256;
};

inline glm::uvec2 firstSizeOf(const Job& job) {
    const RenderSettings sized = job.settings.width > 0 ? job.settings : RenderSettings();
    return {sized.width, sized.height};
}

}  // namespace raypool::viewer
