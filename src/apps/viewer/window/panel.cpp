#include "apps/viewer/window/panel.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <glm/vector_relational.hpp>

#include "apps/viewer/window/sections.hpp"
#include "apps/viewer/window/widgets.hpp"
#include "raypool/options.hpp"

namespace raypool::viewer {
namespace {

constexpr float kPanelEms = 21;
constexpr double kLongWaitSeconds = 1;  // no first frame takes so long, but for a new kernel
constexpr double kNewsSeconds = 4;
constexpr double kWarningSeconds = 10;  // a failure stays until something else happens
constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                    ImGuiWindowFlags_AlwaysAutoResize |
                                    ImGuiWindowFlags_NoFocusOnAppearing;
constexpr ImGuiWindowFlags kPassive = kFixed | ImGuiWindowFlags_NoInputs;

constexpr const char* kHelp = R"(Left drag       Orbit
Right drag      Pan (or middle drag)
Wheel           Zoom
Double click    Set the pivot and the focus
W A S D, Q E    Fly; with Shift, faster
F               Frame the scene
Up, Down        Exposure
1               Light
2 3 4 5         Base colour, normal, depth, id
6 7 8           Workgroup, cost, lanes busy
P, L            Save a PNG, or a linear EXR
V               Save the view for 'render --config'
Tab             Panel
H, F1           This help
Esc, Ctrl+Q     Quit

Drop a scene or an environment to load it.)";

// Puts the next window's corner at the same corner of the screen, or its centre at the centre.
void pinNextWindow(const ImVec2& corner) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({corner.x * screen.x, corner.y * screen.y}, ImGuiCond_Always, corner);
}

void showCentred(const char* text) {
    pinNextWindow({0.5f, 0.5f});
    if (ImGui::Begin("centre", nullptr, kPassive)) ImGui::TextUnformatted(text);
    ImGui::End();
}

std::optional<QuitAnswer> askBeforeQuitting() {
    std::optional<QuitAnswer> answer;
    pinNextWindow({0.5f, 0.5f});
    if (ImGui::Begin("question", nullptr, kFixed)) {
        ImGui::TextUnformatted("The view is not saved.");
        if (ImGui::Button("V    Save and quit", {-1, 0})) answer = QuitAnswer::Save;
        if (ImGui::Button("Q    Just quit    ", {-1, 0})) answer = QuitAnswer::Discard;
        if (ImGui::Button("Esc  Go back      ", {-1, 0})) answer = QuitAnswer::Stay;
    }
    ImGui::End();
    return answer;
}

bool isFresh(const Notice& notice) {
    const double limit = notice.tone == Tone::Note ? kNewsSeconds : kWarningSeconds;
    return !notice.text.empty() && (notice.tone == Tone::Failure || notice.age.seconds() < limit);
}

void showNotice(const Notice& notice) {
    ImVec4 colour{1, 1, 1, 1};
    if (notice.tone == Tone::Warning) colour = {1, 0.85f, 0.3f, 1};
    if (notice.tone == Tone::Failure) colour = {1, 0.45f, 0.4f, 1};
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushTextWrapPos(0.7f * ImGui::GetIO().DisplaySize.x);
    showText(spellSettings(notice.text, [](std::string_view name, std::string_view value) {
        return fmt::format("--{}{}{}", name, value.empty() ? "" : " ", value);
    }));
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void showMessages(const std::optional<LoadProgress>& progress, const Notice& notice) {
    pinNextWindow({0, 1});
    if (ImGui::Begin("messages", nullptr, kPassive)) {
        if (progress) {
            showText(progress->step);
            ImGui::ProgressBar(
                progress->share, {kPanelEms * ImGui::GetFontSize(), 0},
                progress->seconds > 0 ? fmt::format("{:.1f} s", progress->seconds).c_str() : "");
        }
        if (isFresh(notice)) showNotice(notice);
    }
    ImGui::End();
}

void showFigures(const Session& session, const Caption& caption) {
    const uint32_t wanted = session.frame().samples();
    ImGui::ProgressBar(static_cast<float>(1.0 * caption.samples / wanted), {-1, 0},
                       fmt::format("{} of {} samples", caption.samples, wanted).c_str());
    showText(fmt::format("{}x{}, {:.2f} Mpaths/s", caption.size.x, caption.size.y,
                         1e-6 * caption.pathsPerSecond));
    showText(fmt::format("{} MiB in buffers", session.device().usage().bytes >> 20));
    showText(session.device().info().name);
}

void layOutSaving(Session& session) {
    if (ImGui::Button("Save PNG")) session.savePicture(".png");
    ImGui::SameLine();
    if (ImGui::Button("Save EXR")) session.savePicture(".exr");
    ImGui::SameLine();
    if (ImGui::Button("Save view")) session.saveView();
}

bool beginSection(const char* title) {
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

}  // namespace

void Panel::layOutSettings(const Caption& caption) {
    const float width = kPanelEms * ImGui::GetFontSize();
    pinNextWindow({1, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y});
    if (ImGui::Begin("settings", nullptr, kFixed)) {
        ImGui::PushItemWidth(0.6f * width);
        showFigures(session_, caption);
        if (session_.info() && beginSection("Scene")) {
            layOutCamera(session_);
            layOutPose(session_);
        }
        if (beginSection("Light")) layOutLight(session_);
        if (beginSection("Film")) layOutFilm(session_);
        if (beginSection("Work pool")) layOutPool(session_);
        ImGui::Separator();
        layOutSaving(session_);
        ImGui::TextDisabled("H lists the keys; Tab hides this");
        ImGui::PopItemWidth();
    }
    lo_ = {ImGui::GetWindowPos().x, ImGui::GetWindowPos().y};
    hi_ = lo_ + glm::dvec2(ImGui::GetWindowWidth(), ImGui::GetWindowHeight());
    ImGui::End();
}

std::optional<QuitAnswer> Panel::layOut(const Caption& caption) {
    if (asking_) {
        isAnimated_ = false;
        return askBeforeQuitting();
    }
    // It would hide too much of a small window.
    if (!open_) open_ = ImGui::GetIO().DisplaySize.x >= 2.5f * kPanelEms * ImGui::GetFontSize();
    lo_ = hi_ = glm::dvec2(0);
    if (*open_) layOutSettings(caption);

    std::optional<LoadProgress> progress = session_.loader().progress();
    if (!progress && session_.isSaving()) progress = {"Saving, at the full size", 0.5f};
    if (!progress && session_.isDenoising()) progress = {"Denoising", 0.5f};
    if (!progress && session_.secondsUnseen() > kLongWaitSeconds) {
        progress = {"Compiling the kernel", 0.75f, session_.secondsUnseen()};
    }
    isAnimated_ = progress || session_.secondsUnseen() > 0 ||
                  (isFresh(session_.notice()) && session_.notice().tone != Tone::Failure);
    if (progress || isFresh(session_.notice())) showMessages(progress, session_.notice());
    if (helping_) {
        showCentred(kHelp);
    } else if (!session_.info() && !progress) {
        showCentred("Drop a .gltf, .glb or .obj file here");
    }
    return std::nullopt;
}

// ImGui's own answer is a frame old, and knows nothing of a press that came with its move.
bool Panel::takesPointer(const glm::dvec2& place) const {
    const bool inside = glm::all(glm::greaterThanEqual(place, lo_) && glm::lessThan(place, hi_));
    return asking_ || inside || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool Panel::takesKeys() {
    return ImGui::GetIO().WantTextInput;
}

}  // namespace raypool::viewer
