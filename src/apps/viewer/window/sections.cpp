#include "apps/viewer/window/sections.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

#include "apps/viewer/selector.hpp"
#include "apps/viewer/window/widgets.hpp"
#include "raypool/options.hpp"

namespace raypool::viewer {
namespace {

using Names = std::vector<std::string>;

// These two are in the order of Showing.
const Names kAovs{"light", "base colour", "normal", "depth", "id"};
const Names kWorkPictures{"off", "workgroup", "traversal cost", "lanes busy"};

const Names kEnvironments{"studio", "white", "black"};
constexpr double kUsualFStop = 2.8;

// In the order of the setting's enumeration.
Names choicesOf(std::string_view setting) {
    const std::vector<std::string_view>& words = findSetting(setting).words;
    return {words.begin(), words.end()};
}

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

// As for --animation, a name goes before an index. The size of `clips` means none, and one
// more means all.
size_t clipOf(const LoadOptions& pose, const std::vector<AnimationInfo>& clips) {
    if (!pose.animation) return pose.atSeconds ? 0 : clips.size();
    size_t index = std::ranges::find(clips, *pose.animation, &AnimationInfo::name) - clips.begin();
    for (size_t i = 0; i < clips.size() && index == clips.size(); ++i) {
        if (std::to_string(i) == *pose.animation) index = i;
    }
    return index == clips.size() && pose.animation == "all" ? index + 1 : index;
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
    const AnimationInfo& timed = clip > clips.size()
                                     ? *std::ranges::max_element(clips, {}, &AnimationInfo::seconds)
                                     : clips[clip < clips.size() ? clip : 0];
    const SliderRange range{0, timed.seconds, "%.2f s"};
    if (const auto seconds = slide("Time", pose.atSeconds.value_or(0), range)) {
        pose.atSeconds = seconds;
        session.pose(pose);
    }
}

void layOutLens(Session& session) {
    const Camera& camera = session.frame().camera;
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
    const Names names = numberedNames(session.frame().scene->cameras());
    const size_t current = session.fileCamera().value_or(names.size());
    if (!names.empty()) {
        if (const auto chosen = chooseFrom("Camera", names, current, "free")) {
            session.useFileCamera(*chosen);
        }
    }
    if (const auto fov = slide("View angle", session.frame().camera.fovDegrees, {1, 150, "%.0f"})) {
        session.moveCamera([&](Camera camera) {
            camera.fovDegrees = *fov;
            return camera;
        });
    }
    layOutLens(session);
}

void layOutPose(Session& session) {
    layOutVariants(session, session.job().load);
    layOutAnimation(session, session.job().load);
}

void layOutLight(Session& session) {
    const RenderSettings& settings = session.job().settings;
    static const std::array<Environment, 3> choices{
        studioEnvironment(), uniformEnvironment(1, 1, 1), uniformEnvironment(0, 0, 0)};
    const std::string file = session.job().environmentFile.filename();
    const auto isInUse = [&](const Environment& choice) {
        const Environment& used = settings.environment;
        return choice == used || (used && used->width == 1 && used->rgba == choice->rgba);
    };
    const size_t current = std::ranges::find_if(choices, isInUse) - choices.begin();
    const char* other = settings.environment ? "a colour" : "to be chosen";
    if (const auto chosen =
            chooseFrom("Environment", kEnvironments, current, file.empty() ? other : file)) {
        session.useEnvironment(choices.at(*chosen));
    }
    if (const auto x = slide("Strength", settings.environmentStrength, {0, 1000, "%.2f", true})) {
        session.edit().job.settings.environmentStrength = static_cast<float>(*x);
    }
    if (const auto x =
            slide("Rotation", settings.environmentRotationDegrees, {-180, 180, "%.0f"})) {
        session.edit().job.settings.environmentRotationDegrees = static_cast<float>(*x);
    }
    if (const auto x = slide("Bounces", settings.bounces, {0, 64, "%.0f"})) {
        session.edit().job.settings.bounces = static_cast<uint32_t>(*x);
    }
}

void layOutFilm(Session& session) {
    const Job& job = session.job();
    if (const auto stops = slide("Exposure", job.display.exposureStops, {-16, 16, "%+.1f stops"}))
        session.setExposure(static_cast<float>(*stops));
    if (bool automatic = job.autoExposure; ImGui::Checkbox("Automatic exposure", &automatic))
        session.setExposure(automatic ? std::nullopt : std::optional(job.display.exposureStops));
    const auto curve = static_cast<size_t>(job.display.toneCurve);
    if (const auto chosen = chooseFrom("Tone curve", choicesOf("tonemap"), curve))
        session.setToneCurve(static_cast<ToneCurve>(*chosen));
    if (bool denoise = job.denoise; ImGui::Checkbox("Denoise when done", &denoise))
        session.edit().job.denoise = denoise;
    const auto showing = static_cast<size_t>(session.frame().showing);
    if (const auto aov = chooseFrom("AOV", kAovs, showing, "none")) {
        session.edit().showing = static_cast<Showing>(*aov);
    }
}

void layOutPool(Session& session) {
    const Showing showing = session.frame().showing;
    const auto scheduler = static_cast<size_t>(session.job().settings.scheduler);
    if (const auto chosen = chooseFrom("Scheduler", choicesOf("scheduler"), scheduler)) {
        session.edit().job.settings.scheduler = static_cast<Scheduler>(*chosen);
    }
    constexpr auto kLastAov = static_cast<size_t>(Showing::Id);
    const size_t current = std::max(static_cast<size_t>(showing), kLastAov) - kLastAov;
    if (const auto chosen = chooseFrom("Colour by", kWorkPictures, current)) {
        session.edit().showing = static_cast<Showing>(*chosen == 0 ? 0 : kLastAov + *chosen);
    }
    if (showing == Showing::Cost) {
        showText(fmt::format("Steps a path: blue {}, red {}", live::kLeastCost, live::kMostCost));
    }
    if (showing == Showing::LanesBusy) showText("Blue none, green half, red all");
}

}  // namespace raypool::viewer
