#pragma once

#include <optional>
#include <span>
#include <vector>

#include "jobs/batch/prepare.hpp"
#include "jobs/next_frame.hpp"

namespace raypool::jobs {

// Flattens if the geometry never changes, or if each pose has paths enough to repay a rebuild. It
// looks at all the shots, so that every shard and every resumed run chooses the same.
BuildSettings planBuild(const Batch& job, const SceneInfo& scene, const std::vector<Shot>& shots);

// For Prepared::centres. It reads the vertices of each pose, which the rendering thread must not.
std::vector<Vector3> findCentres(const Batch& job, const Scene& scene,
                                 const std::vector<Shot>& shots);

// Sets up a renderer for one scene's shots, and gives it a scene only when a shot needs another.
class Stage {
public:
    // `work` must have a scene. All the arguments must outlive this.
    Stage(const Batch& job, Renderer& renderer, const Prepared& work);

    // For an automatic exposure: from a small copy of the first picture, which any shard makes
    // alike.
    float meterExposure(const SceneLook& look);

    // The first of these shots, and those after it that can share its passes.
    std::span<const uint32_t> nextGroup(std::span<const uint32_t> numbers) const;

    // Restarts the renderer for such a group, and gives the settings that it did so with.
    RenderSettings begin(std::span<const uint32_t> group, const SceneLook& look);

    // As that group shows it.
    const Scene& scene() const { return scene_; }

private:
    void restart(std::span<const uint32_t> group, std::vector<View> views,
                 const RenderSettings& settings, float lightScale);

    const Batch& job_;
    Renderer& renderer_;
    const Prepared& work_;
    NextFrames next_;
    Scene scene_;                  // the renderer's
    const Shot* posed_ = nullptr;  // a shot of the scene that the renderer has
    float lightScale_ = 1;         // of that scene
};

}  // namespace raypool::jobs
