#pragma once

#include <glm/vec2.hpp>
#include <memory>

#include "api/live.hpp"
#include "raypool/job.hpp"

namespace raypool::viewer {

using live::Caption;
using live::Showing;

// A renderer and what it was last given. The thread that loads a file makes it, while the last file
// is still being traced, and from then on only the tracing thread uses it.
struct Stage {
    Renderer renderer;
    std::shared_ptr<const Scene> scene;
    bool isFlat = false;
};

// All that decides a picture. A change to any of it but the job's display starts the samples again.
struct Frame {
    Job job;  // with the window's size and a number of samples; `camera` replaces its view
    Camera camera;
    Showing showing = Showing::Light;
    std::shared_ptr<const Scene> scene;  // with its edits and its pose; null until one has loaded
    std::shared_ptr<Stage> stage;
    bool isPosing = false;  // another pose is about to follow
    bool isFinal = false;   // it has a size of its own, which is not the window's

    glm::uvec2 size() const { return {job.settings.width, job.settings.height}; }
    uint32_t samples() const { return job.budget.samples.value_or(kUsualSamples); }

    // Gives the stage this scene. At rest it has `render`'s BVH, and so its pixels. An edited scene
    // has two levels there too, so that a drag only refits the upper one.
    void prepareStage() const {
        const bool flatten = !scene->isEdited() && !isPosing;
        if (stage->scene == scene && stage->isFlat == flatten) return;
        stage->scene.reset();  // a failure leaves the renderer with none
        stage->renderer.setScene(*scene, {.flatten = flatten});
        stage->scene = scene;
        stage->isFlat = flatten;
    }

    static constexpr uint32_t kUsualSamples = 256;
};

inline glm::uvec2 firstSizeOf(const Job& job) {
    const RenderSettings sized = job.settings.width > 0 ? job.settings : RenderSettings();
    return {sized.width, sized.height};
}

}  // namespace raypool::viewer
