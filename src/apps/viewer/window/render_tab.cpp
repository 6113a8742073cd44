#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>

#include "apps/viewer/window/tabs.hpp"
#include "apps/viewer/window/widgets.hpp"
#include "raypool/options.hpp"

namespace raypool::viewer {
namespace {

// These two are in the order of Showing.
const std::vector<std::string> kAovs{"light", "base colour", "normal", "depth", "id"};
const std::vector<std::string> kWorkPictures{"off", "workgroup", "traversal cost", "lanes busy"};
constexpr SliderRange kSampleCounts{1, 65536, "%.0f", true};

// In the order of the setting's enumeration.
std::vector<std::string> choicesOf(std::string_view setting) {
    const std::vector<std::string_view>& words = findSetting(setting).words;
    return {words.begin(), words.end()};
}

void layOutFinalRender(Session& session) {
    FinalPicture wanted = session.job().finalPicture;
    glm::ivec2 size(wanted.width, wanted.height);
    bool changed = ImGui::InputInt2("Size", &size.x);
    size = glm::clamp(size, 1, static_cast<int>(findSetting("size").ranges.at(0).highest));
    wanted.width = static_cast<uint32_t>(size.x);
    wanted.height = static_cast<uint32_t>(size.y);
    changed |= editNumber("Samples", wanted.samples, kSampleCounts);
    const auto format =
        chooseFrom("Format", choicesOf("final-format"), static_cast<size_t>(wanted.format));
    if (format) wanted.format = static_cast<PictureFormat>(*format);
    if (changed || format) session.setFinalPicture(wanted);
    if (ImGui::Button("Render  (F12)", {ImGui::CalcItemWidth(), 1.5f * ImGui::GetFrameHeight()}))
        session.startRender();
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
    if (bool denoise = job.settings.denoise; ImGui::Checkbox("Denoise", &denoise))
        session.edit().job.settings.denoise = denoise;
    if (uint32_t bounces = job.settings.bounces; editNumber("Bounces", bounces, {0, 64, "%.0f"}))
        session.edit().job.settings.bounces = bounces;
}

void layOutWindow(Session& session, const Caption& caption) {
    if (uint32_t samples = session.frame().samples();
        editNumber("Samples##window", samples, kSampleCounts))
        session.edit().job.budget = {samples};
    const auto showing = static_cast<size_t>(session.frame().showing);
    if (const auto aov = chooseFrom("AOV", kAovs, showing, "none"))
        session.edit().showing = static_cast<Showing>(*aov);
    constexpr auto kLastAov = static_cast<size_t>(Showing::Id);
    if (const auto chosen =
            chooseFrom("Colour by", kWorkPictures, std::max(showing, kLastAov) - kLastAov))
        session.edit().showing = static_cast<Showing>(*chosen == 0 ? 0 : kLastAov + *chosen);
    if (session.frame().showing == Showing::Cost)
        showRemark(fmt::format("Steps a path: blue {}, red {}", live::kLeastCost, live::kMostCost));
    if (session.frame().showing == Showing::LanesBusy) showRemark("Blue none, green half, red all");
    const auto scheduler = static_cast<size_t>(session.job().settings.scheduler);
    if (const auto chosen = chooseFrom("Scheduler", choicesOf("scheduler"), scheduler))
        session.edit().job.settings.scheduler = static_cast<Scheduler>(*chosen);

    showRemark(fmt::format("{}x{}, {:.2f} Mpaths/s, {} MiB in buffers", caption.size.x,
                           caption.size.y, 1e-6 * caption.pathsPerSecond,
                           session.device().usage().bytes >> 20));
    showRemark(session.device().info().name);
}

}  // namespace

void layOutRender(Workspace& workspace, const Caption& caption) {
    layOutFilm(workspace.session);
    showHeading("The final picture");
    layOutFinalRender(workspace.session);
    showHeading("This window");
    layOutWindow(workspace.session, caption);
}

}  // namespace raypool::viewer
