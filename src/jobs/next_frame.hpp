#pragma once

#include <optional>
#include <span>

#include "raypool/shots.hpp"

namespace raypool::jobs {

// Where the optical flow of each of a scene's shots leads. With ‹frames›, or with only one view,
// that is the same view one frame later. Otherwise it is the next view, and the first after the
// last.
class NextFrames {
public:
    // `scene` was loaded with `job.load`. A camera of its file moves with it, unless the shots'
    // were given. All the arguments must outlive this.
    NextFrames(const Job& job, const Scene& scene, std::span<const Shot> shots,
               bool camerasAreGiven = false);

    // Nothing unless the job has that AOV. `posed` is the scene as it is in that shot.
    std::optional<NextFrame> of(size_t shot, const Scene& posed);

private:
    const Job& job_;
    const Scene& scene_;
    std::span<const Shot> shots_;
    bool followsFile_;
    std::optional<Scene> posed_;  // the last one, and what it is a frame later
    std::optional<Scene> later_;
};

}  // namespace raypool::jobs
