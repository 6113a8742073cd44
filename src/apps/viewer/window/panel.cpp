#include "apps/viewer/window/panel.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "apps/viewer/window/commands.hpp"
#include "apps/viewer/window/messages.hpp"
#include "apps/viewer/window/overlay.hpp"
#include "apps/viewer/window/tabs.hpp"
#include "apps/viewer/window/widgets.hpp"

namespace raypool::viewer {
namespace {

constexpr float kPanelEms = 27;
constexpr float kHandleEms = 6;
constexpr double kLongWaitSeconds = 1;  // no first frame takes so long, but for a new kernel
constexpr std::array kTabNames{"Objects", "Lights", "Materials", "World", "Camera", "Render"};

bool hasPopup() {
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void layOutMenus(Workspace& workspace) {
    if (!ImGui::BeginMenuBar()) return;
    for (const char* menu : {"File", "Edit", "Add", "View", "Help"}) {
        if (!ImGui::BeginMenu(menu)) continue;
        for (const Command& command : allCommands()) {
            if (command.menu != menu) continue;
            if (ImGui::MenuItem(command.label, command.chord, false, command.isEnabled(workspace)))
                command.run(workspace);
            const bool isOpen = &command == &allCommands().front();
            if (isOpen && ImGui::BeginMenu("Open recent", !workspace.recent.files().empty())) {
                layOutRecentFiles(workspace);
                ImGui::EndMenu();
            }
        }
        ImGui::EndMenu();
    }
    ImGui::EndMenuBar();
}

void layOutTools(Workspace& workspace, const Caption& caption) {
    for (const auto& [tool, name] :
         {std::pair{Tool::Move, "Move"}, {Tool::Turn, "Turn"}, {Tool::Scale, "Scale"}}) {
        if (ImGui::RadioButton(name, workspace.editor.tool == tool)) workspace.editor.tool = tool;
        ImGui::SameLine();
    }
    const uint32_t wanted = workspace.session.frame().samples();
    ImGui::ProgressBar(static_cast<float>(1.0 * caption.samples / wanted), {-1, 0},
                       fmt::format("{} / {}", caption.samples, wanted).c_str());
    explain("Samples a pixel");
}

std::optional<LoadProgress> progressOf(const Session& session, const Caption& caption,
                                       double sincePicture) {
    if (auto loading = session.loader().progress()) return loading;
    if (session.secondsUnseen() > kLongWaitSeconds)
        return LoadProgress{"Compiling shaders for this scene", 0.75f, session.secondsUnseen()};
    if (session.isSaving()) return LoadProgress{"Saving, at the full size", 0.5f};
    const double sampleSeconds = 1.0 * caption.size.x * caption.size.y / caption.pathsPerSecond;
    if (caption.samples > 0 && sincePicture > 2 * kLongWaitSeconds + 3 * sampleSeconds)
        return LoadProgress{"Learning where the light comes from", 0.75f, sincePicture};
    return std::nullopt;
}

}  // namespace

void Panel::layOutTab(Tab tab, const Caption& caption, bool isNewSelection) {
    ImGui::PushItemWidth(0.62f * ImGui::GetContentRegionAvail().x);
    switch (tab) {
        case Tab::Objects: objects_.layOut(workspace_, listing_, isNewSelection); break;
        case Tab::Lights: layOutLights(workspace_); break;
        case Tab::Materials: layOutMaterials(workspace_, listing_, isNewSelection); break;
        case Tab::World: layOutWorld(workspace_, listing_); break;
        case Tab::Camera: layOutCamera(workspace_.session); break;
        case Tab::Render: layOutRender(workspace_, caption); break;
    }
    ImGui::PopItemWidth();
}

void Panel::layOutTabs(const Caption& caption) {
    listing_.follow(workspace_.session.history().now().scene);
    const Selection& selection = workspace_.editor.selection();
    const bool isNewSelection = std::exchange(shown_, selection) != selection;
    std::optional<Tab> wanted;
    if (isNewSelection && selection.light) wanted = Tab::Lights;
    if (isNewSelection && !selection.parts.empty() && tab_ != Tab::Materials) wanted = Tab::Objects;

    if (!ImGui::BeginTabBar("tabs")) return;
    for (size_t i = 0; i < kTabNames.size(); ++i) {
        const auto tab = static_cast<Tab>(i);
        const int flags = tab == wanted ? ImGuiTabItemFlags_SetSelected : 0;
        if (!ImGui::BeginTabItem(kTabNames[i], nullptr, flags)) continue;
        const bool isNewTab = std::exchange(tab_, tab) != tab;
        ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
        const bool shows = ImGui::BeginChild("contents");
        ImGui::PopStyleColor();
        if (shows) layOutTab(tab, caption, isNewSelection || isNewTab);
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

void Panel::layOutPanel(const Caption& caption) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float width = kPanelEms * ImGui::GetFontSize();
    left_ = screen.x - width;
    ImGui::SetNextWindowSize({width, screen.y});
    if (beginPinned("panel", {1, 0},
                    ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoResize |
                        ImGuiWindowFlags_NoBringToFrontOnFocus)) {
        layOutMenus(workspace_);
        workspace_.editor.update();  // an undo may have taken away what was selected
        layOutTools(workspace_, caption);
        layOutTabs(caption);
    }
    ImGui::End();
}

void Panel::layOut(const Caption& caption) {
    const Session& session = workspace_.session;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float em = ImGui::GetFontSize();
    // It would hide too much of a small window.
    if (!workspace_.showsPanel) workspace_.showsPanel = screen.x >= 2.5f * kPanelEms * em;
    workspace_.editor.handleLength = kHandleEms * em / screen.y;
    workspace_.editor.showsLights = *workspace_.showsPanel;
    left_ = screen.x;

    const uint32_t wanted = session.frameToShow().samples();
    const bool isRefining = session.isCurrent(caption) && caption.samples < wanted &&
                            session.notice().tone != Tone::Failure;
    const Caption last = std::exchange(lastPicture_, caption);
    if (!isRefining || last.serial != caption.serial || last.samples != caption.samples)
        sincePicture_ = {};
    const auto progress = progressOf(session, caption, sincePicture_.seconds());

    if (workspace_.isAsking()) {
        askAboutUnsavedWork(workspace_);
    } else if (workspace_.dialog()) {
        workspace_.dialog()->layOut();
    } else if (session.finalRender()) {
        showFinalRender(workspace_.session, caption);
    } else if (session.info()) {
        if (*workspace_.showsPanel) layOutPanel(caption);
        workspace_.editor.update();
        const FinalPicture& picture = session.job().finalPicture;
        if (*workspace_.showsPanel && tab_ == Tab::Render)
            drawCrop({picture.width, picture.height});
        drawOverlay(workspace_.editor, session);
    } else if (!progress && !session.loader().isBusy()) {
        showWelcome(workspace_);
    }
    if (workspace_.showsHelp && !workspace_.isModal()) showHelp();
    const bool mayFade = showMessages(session, progress, static_cast<float>(left_));
    isAnimated_ = mayFade || progress || isRefining || session.secondsUnseen() > 0 ||
                  (workspace_.dialog() && workspace_.dialog()->isListing());
}

// ImGui's own answer is a frame old, and knows nothing of a press that came with its move.
bool Panel::takesPointer(const glm::dvec2& place) const {
    return place.x >= left_ || hasPopup();
}

bool Panel::closePopup() {
    if (!hasPopup()) return false;
    ImGui::SetWindowFocus(nullptr);
    return true;
}

bool Panel::takesKeys() {
    return ImGui::GetIO().WantTextInput;
}

bool Panel::isHeld() {
    return ImGui::IsAnyItemActive();
}

}  // namespace raypool::viewer
