#include <fmt/core.h>

#include <algorithm>

#include "apps/viewer/clips.hpp"
#include "apps/viewer/window/commands.hpp"
#include "apps/viewer/window/tabs.hpp"
#include "apps/viewer/window/widgets.hpp"

namespace raypool::viewer {
namespace {

using Names = std::vector<std::string>;

constexpr double kUsualFStop = 2.8;

template <typename Thing>
Names numberedNames(const std::vector<Thing>& things) {
    Names names;
    for (const Thing& thing : things)
        names.push_back(fmt::format("{} {}", names.size(), thing.name));
    return names;
}

void layOutVariants(Session& session, LoadOptions pose) {
    const Names& variants = session.info()->variants;
    if (variants.empty()) return;
    Names names{"default"};
    names.insert(names.end(), variants.begin(), variants.end());
    const size_t current =
        pose.variant ? 1 + (std::ranges::find(variants, *pose.variant) - variants.begin()) : 0;
    if (const auto chosen = chooseFrom("Variant", names, current)) {
        pose.variant = *chosen == 0 ? std::nullopt : std::optional(names[*chosen]);
        session.pose(pose);
    }
}

void layOutAnimation(Session& session, LoadOptions pose) {
    const std::vector<AnimationInfo>& clips = session.info()->animations;
    if (clips.empty()) return;
    Names names = numberedNames(clips);
    names.emplace_back("at rest");
    if (clips.size() > 1) names.emplace_back("all");
    const size_t clip = clipOf(pose, clips);
    if (const auto chosen = chooseFrom("Animation", names, clip)) {
        pose.atSeconds.reset();
        pose.animation.reset();
        if (*chosen < clips.size()) pose.animation = selectorOf(clips, *chosen);
        if (*chosen > clips.size()) pose.animation = "all";
        session.pose(pose);
    }
    if (ImGui::Button(session.isPlaying() ? "Pause###play" : "Play###play"))
        session.setPlaying(!session.isPlaying());
    const SliderRange range{0, secondsOf(pose, clips), "%.2f s"};
    if (const auto seconds = slide("Time", pose.atSeconds.value_or(0), range)) {
        pose.atSeconds = seconds;
        session.pose(pose);
    }
}

void layOutLens(Session& session) {
    const Camera& camera = session.frame().camera;
    if (const auto fov = slide("View angle", camera.fovDegrees, {1, 150, "%.0f°"})) {
        session.moveCamera([&](Camera changed) {
            changed.fovDegrees = *fov;
            changed.intrinsics.reset();
            return changed;
        });
    }
    bool blurs = camera.fStop.has_value();
    if (ImGui::Checkbox("Depth of field", &blurs)) {
        session.moveCamera([&](Camera changed) {
            changed.fStop = blurs ? std::optional(kUsualFStop) : std::nullopt;
            return changed;
        });
    }
    if (!camera.fStop) return;
    if (const auto stop = slide("f-stop", *camera.fStop, {0.01, 32, "%.2f", true})) {
        session.edit().camera.fStop = stop;
    }
    const double radius = session.extent().radius;
    if (const auto focus = slide("Focus", camera.focusDistance.value_or(pivotDistance(camera)),
                                 {radius / 100, radius * 20, "%.4f m", true})) {
        session.edit().camera.focusDistance = focus;
    }
}

}  // namespace

void layOutCamera(Session& session) {
    const Names names = numberedNames(session.scene().cameras());
    const size_t current = session.fileCamera().value_or(names.size());
    if (!names.empty()) {
        if (const auto chosen = chooseFrom("Camera", names, current, "free"))
            session.useFileCamera(*chosen);
    }
    const Camera& camera = session.frame().camera;
    if (bool isParallel = camera.orthographicHeight.has_value();
        ImGui::Checkbox("Orthographic", &isParallel))
        toggleOrthographic(session);
    if (!camera.orthographicHeight) {
        layOutLens(session);
    } else if (const auto height = dragAmount("Height", *camera.orthographicHeight); height > 0) {
        session.edit().camera.orthographicHeight = height;
    }
    if (const auto depth = dragAmount("Near plane", camera.nearPlane, session.extent().radius))
        session.edit().camera.nearPlane = *depth;

    if (!session.info()->variants.empty() || !session.info()->animations.empty())
        showHeading("Pose");
    layOutVariants(session, session.job().load);
    layOutAnimation(session, session.job().load);
}

}  // namespace raypool::viewer
