#pragma once

#include <optional>

#include "batch/job.hpp"
#include "batch/prepare.hpp"
#include "batch/scene_look.hpp"

namespace raypool::batch {

// Sets up a renderer for one scene's shots, and builds the scene anew only when a shot needs that.
class Stage {
public:
    // `work` must have a scene. All the arguments must outlive this.
    Stage(const Job& job, Renderer& renderer, const Prepared& work);

    // For `--exposure auto`: from a small copy of the first picture, which any shard makes alike.
    float meterExposure(const SceneLook& look);

    // Restarts the renderer, and gives the settings that it did so with.
    RenderSettings begin(const Shot& shot, const SceneLook& look);

private:
    void pose(const Shot& shot, float lightScale);
    void restart(const Shot& shot, const RenderSettings& settings);

    const Job& job_;
    Renderer& renderer_;
    const Prepared& work_;
    const Scene& scene_;
    BuildSettings build_;
    std::optional<Shot> posed_;  // a shot of the scene that the renderer has
    SceneInfo posedInfo_;
};

}  // namespace raypool::batch
