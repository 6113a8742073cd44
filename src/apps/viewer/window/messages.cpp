#include "apps/viewer/window/messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "apps/viewer/window/commands.hpp"
#include "apps/viewer/window/widgets.hpp"
#include "raypool/error.hpp"
#include "raypool/options.hpp"

namespace raypool::viewer {
namespace {

constexpr float kBarEms = 21;
constexpr double kNewsSeconds = 4;
constexpr double kWarningSeconds = 10;  // a failure stays until something else happens
constexpr ImGuiWindowFlags kSnug = ImGuiWindowFlags_AlwaysAutoResize;
constexpr ImGuiWindowFlags kPassive =
    kSnug | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;
const ImVec2 kMiddle{0.5f, 0.5f};

constexpr std::pair<const char*, const char*> kOtherControls[] = {
    {"Click", "Select; again, for one node"},
    {"Shift+click", "Select several"},
    {"Drag a handle", "With Ctrl, in steps"},
    {"Ctrl+click", "Aim the selected light"},
    {"Left drag", "Orbit"},
    {"Right or middle drag", "Pan"},
    {"Wheel", "Zoom"},
    {"Double click", "Set the pivot and the focus"},
    {"W A S D, Q E", "Fly; with Shift, faster"},
    {"1", "Show light"},
    {"2 3 4 5", "Base colour, normal, depth, id"},
    {"6 7 8", "Workgroup, cost, lanes busy"},
    {"Esc", "Cancel, deselect or quit"},
};

void showMessage(Tone tone, const std::string& text) {
    ImVec4 colour{1, 1, 1, 1};
    if (tone == Tone::Hint) colour = {0.6f, 0.85f, 1, 1};
    if (tone == Tone::Warning) colour = {1, 0.85f, 0.3f, 1};
    if (tone == Tone::Failure) colour = {1, 0.45f, 0.4f, 1};
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    showText(spellSettings(text, [](std::string_view name, std::string_view value) {
        return fmt::format("--{}{}{}", name, value.empty() ? "" : " ", value);
    }));
    ImGui::PopStyleColor();
}

void showBar(double share, const std::string& text) {
    ImGui::ProgressBar(static_cast<float>(share), {kBarEms * ImGui::GetFontSize(), 0},
                       text.c_str());
}

}  // namespace

bool showMessages(const Session& session, const std::optional<LoadProgress>& progress,
                  float width) {
    std::vector<const Notice*> shown;
    bool mayFade = false;
    for (const Notice& notice : session.notices()) {
        const double limit = notice.tone == Tone::Note ? kNewsSeconds : kWarningSeconds;
        const bool isFresh = !notice.text.empty() && notice.age.seconds() < limit;
        const bool isLast = &notice == &session.notice();
        // All but a warning is outdated by whatever comes next.
        if (isLast ? isFresh || notice.tone == Tone::Failure
                   : isFresh && notice.tone == Tone::Warning)
            shown.push_back(&notice);
        mayFade |= isFresh;
    }
    if (shown.empty() && !progress && session.hint().empty()) return false;
    if (beginPinned("messages", {0, 1}, kPassive)) {
        ImGui::PushTextWrapPos(width - 2 * ImGui::GetFontSize());
        for (const Notice* notice : shown) showMessage(notice->tone, notice->text);
        if (!session.hint().empty()) showMessage(Tone::Hint, session.hint());
        if (progress) {
            showText(progress->step);
            showBar(progress->share,
                    progress->seconds > 0 ? fmt::format("{:.1f} s", progress->seconds) : "");
        }
        ImGui::PopTextWrapPos();
    }
    ImGui::End();
    return mayFade;
}

void showHelp() {
    std::vector rows(std::begin(kOtherControls), std::end(kOtherControls));
    for (const Command& command : allCommands()) {
        if (!command.menu.empty() && *command.chord != 0)
            rows.emplace_back(command.chord, command.label);
    }
    const size_t half = (rows.size() + 1) / 2;
    if (beginPinned("help", kMiddle, kPassive) && ImGui::BeginTable("keys", 4)) {
        for (size_t i = 0; i < rows.size(); ++i) {
            const auto& [keys, action] = rows[i / 2 + i % 2 * half];
            ImGui::TableNextColumn();
            ImGui::TextDisabled("%s", keys);
            ImGui::TableNextColumn();
            ImGui::Text("%s    ", action);
        }
        ImGui::EndTable();
    }
    ImGui::End();
}

void layOutRecentFiles(Workspace& workspace) {
    for (const std::filesystem::path& file : workspace.recent.files()) {
        ImGui::PushID(file.c_str());
        if (ImGui::Selectable("")) workspace.open(file);
        ImGui::SameLine();
        showText(file.filename());
        ImGui::SameLine();
        ImGui::TextDisabled("%s", printable(file.parent_path().string()).c_str());
        ImGui::PopID();
    }
}

void showWelcome(Workspace& workspace) {
    if (beginPinned("welcome", kMiddle, kSnug)) {
        showText("Drop a model or a scene file here.");
        ImGui::TextDisabled("A model is a %s file.", modelExtensionsText().c_str());
        ImGui::Spacing();
        if (ImGui::Button("Open...  (Ctrl+O)")) workspace.chooseFileToOpen();
        ImGui::SameLine();
        if (ImGui::Button("Keys  (H)")) workspace.showsHelp = !workspace.showsHelp;
        if (!workspace.recent.files().empty()) showHeading("Recent files");
        layOutRecentFiles(workspace);
    }
    ImGui::End();
}

void askAboutUnsavedWork(Workspace& workspace) {
    if (beginPinned("question", kMiddle, kSnug)) {
        const std::filesystem::path& document = workspace.session.document();
        showText(document.empty() ? "Save your changes as a scene file?"
                                  : "Save your changes to " + document.filename().string() + "?");
        for (const auto& [answer, label] : {std::pair{Answer::Save, "Save  (Enter)"},
                                            {Answer::Discard, "Don't save  (Q)"},
                                            {Answer::Stay, "Go back  (Esc)"}}) {
            if (ImGui::Button(label, {-1, 0})) workspace.answer(answer);
        }
    }
    ImGui::End();
}

void showFinalRender(Session& session, const Caption& caption) {
    const FinalRender render = *session.finalRender();
    const FinalPicture& wanted = session.job().finalPicture;
    if (beginPinned("render", {0.5f, 0}, kSnug)) {
        const uint32_t done = session.isCurrent(caption) ? caption.samples : 0;
        std::string text = fmt::format("{}x{}: {} of {} samples", wanted.width, wanted.height, done,
                                       wanted.samples);
        if (done > 0 && done < wanted.samples) {
            const double paths = 1.0 * (wanted.samples - done) * wanted.width * wanted.height;
            text += fmt::format(", {:.0f} s left", paths / caption.pathsPerSecond);
        }
        if (render.isWritten) {
            ImGui::AlignTextToFramePadding();
            showText("Saved as " + render.path.string());
        } else {
            showBar(1.0 * done / wanted.samples, text);
        }
        ImGui::SameLine();
        if (ImGui::Button(render.isWritten ? "Close  (Esc)" : "Cancel  (Esc)")) session.endRender();
    }
    ImGui::End();
}

}  // namespace raypool::viewer
