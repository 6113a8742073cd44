#include "jobs/next_frame.hpp"

#include "jobs/batch/shots.hpp"
#include "jobs/camera.hpp"

namespace raypool::jobs {
namespace {

// Each object that is posed goes on by `seconds`, and those at rest stay so.
Scene advanced(const Scene& scene, double seconds) {
    Scene later = scene;
    for (const ObjectInfo& object : scene.objects()) {
        const Pose& pose = object.pose;
        if (!pose.animation && !pose.atSeconds) continue;
        // The nodes of one file share its pose.
        if (later.object(object.id).pose.atSeconds == pose.atSeconds)
            later.setPose(object.id, {pose.animation, pose.atSeconds.value_or(0) + seconds});
    }
    return later;
}

}  // namespace

NextFrames::NextFrames(const Job& job, const Scene& scene, std::span<const Shot> shots,
                       bool camerasAreGiven)
    : job_(job),
      scene_(scene),
      shots_(shots),
      followsFile_(!camerasAreGiven && job.rig.poses.empty() && !job.rig.turntable &&
                   !job.rig.sphere && !isOrbit(job.view, scene)) {}

std::optional<NextFrame> NextFrames::of(size_t shot, const Scene& posed) {
    if (!job_.settings.aovs.flow) return std::nullopt;
    const Shot& own = shots_[shot];
    // Where the job lists variants, each has all the views.
    const bool listsVariants = job_.rig.allVariants || !job_.rig.variants.empty();
    const auto isAlike = [&](size_t i) {
        return !listsVariants || shots_[i].variant == own.variant;
    };
    size_t next = shot + 1;
    if (next == shots_.size() || !isAlike(next)) {
        for (next = shot; next > 0 && isAlike(next - 1);) --next;
    }
    if (!job_.rig.frames && next != shot) {
        const Shot& other = shots_[next];
        if (own.animation == other.animation && own.seconds == other.seconds)
            return NextFrame{other.camera};
        return NextFrame{other.camera, sceneOfShot(job_, scene_, other)};
    }
    if (!posed_ || &posed_->data() != &posed.data()) {
        later_ = advanced(posed, 1 / job_.rig.fps);
        posed_ = posed;
    }
    return NextFrame{followsFile_ ? chooseShot(job_, later_.value()).camera : own.camera, later_};
}

}  // namespace raypool::jobs
