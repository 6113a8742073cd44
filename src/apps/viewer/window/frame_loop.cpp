#include <fmt/core.h>

#include <algorithm>

#include "apps/viewer/viewer.hpp"
#include "apps/viewer/window/controls.hpp"
#include "apps/viewer/window/gui.hpp"
#include "apps/viewer/window/panel.hpp"
#include "apps/viewer/window/swapchain.hpp"
#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

// For the tracing of a moving view's frame. A CPU needs longer to show anything worth seeing.
constexpr double kGpuFrameSeconds = 1.0 / 60;
constexpr double kSoftwareFrameSeconds = 1.0 / 25;
constexpr double kAnimationSeconds = 0.2;
// ImGui shows the effect of an input, and the size of a new window, a frame or two late.
constexpr int kSettlingFrames = 3;

std::string titleOf(const Session& session, const Caption& caption) {
    if (!session.info()) return "raypool";
    const Frame frame = session.frameToShow();
    const glm::uvec2 size = frame.size();
    return fmt::format("{}{} - {}x{} - {}/{} spp - raypool", session.hasUnsavedWork() ? "* " : "",
                       printable(session.file().filename().string()), size.x, size.y,
                       session.isCurrent(caption) ? caption.samples : 0, frame.samples());
}

// Draws only when something has changed, so a finished picture costs the device nothing.
class FrameLoop {
public:
    FrameLoop(const Job& job, const Listener& listener, Window& window, const gpu::Device& screen,
              const gpu::Device& device)
        : window_(window),
          swapchain_(screen, window.surface()),
          gui_(screen, window, swapchain_.renderPass()),
          session_(device, screen, job, listener,
                   device.adapter().isSoftware() ? kSoftwareFrameSeconds : kGpuFrameSeconds,
                   Window::wake),
          workspace_(window, session_),
          panel_(workspace_),
          controls_(workspace_, panel_) {}

    // Waits for something to happen, and answers it.
    void turn() {
        for (const Event& event : window_.awaitEvents(patience())) {
            if (const auto* press = std::get_if<KeyPress>(&event)) gui_.holdForAFrame(press->key);
            std::visit(controls_, event);
            finishChange();
            framesOwed_ = kSettlingFrames;
        }
        flying_ = controls_.fly();
        const bool news = update();
        const Caption latest = session_.canvas().caption();
        const bool newPicture = latest.serial != drawn_.serial || latest.size != drawn_.size ||
                                latest.samples != drawn_.samples;
        const bool ticks = panel_.isAnimated() && sinceFrame_.seconds() >= kAnimationSeconds;
        if (news) framesOwed_ = kSettlingFrames;
        if (newPicture || ticks) framesOwed_ = std::max(framesOwed_, 1);
        if (framesOwed_ > 0 && sinceFrame_.seconds() >= window_.refreshSeconds()) draw();
    }

    // A signal or a failure leaves no time to ask.
    void rescueWork() {
        if (!window_.shouldClose() && session_.hasUnsavedWork()) session_.saveCopy();
    }

    // A picture that was asked for is written before the program ends.
    void finishSaving(const Listener& listener) {
        while (session_.isSaving() && listener.keepGoing({})) {
            window_.awaitEvents(kAnimationSeconds);
            session_.update();
        }
    }

private:
    // All that is done while a handle or a widget is held is one step of undo.
    void finishChange() {
        if (!workspace_.editor.heldHandle() && !Panel::isHeld()) session_.finishChange();
    }

    bool update() {
        finishChange();
        const bool news = session_.update();
        return workspace_.update() || news;
    }

    double patience() {
        if (framesOwed_ > 0) return window_.refreshSeconds() - sinceFrame_.seconds();
        if (flying_ || session_.isBusy() || workspace_.editor.isBusy())
            return window_.refreshSeconds();
        return panel_.isAnimated() ? kAnimationSeconds : Loader::kWatchSeconds;
    }

    void draw() {
        sinceFrame_ = {};
        const glm::uvec2 size =
            window_.isMinimised() ? glm::uvec2(0) : swapchain_.fit(window_.pixelSize());
        if (size.x == 0) {
            framesOwed_ = 0;
            return;
        }
        session_.resize(size);
        gui_.beginFrame(size);
        panel_.layOut(session_.canvas().caption());
        gui_.endFrame();
        if (update()) framesOwed_ = kSettlingFrames + 1;

        drawn_ = session_.canvas().paint(size, session_.job().display, swapchain_.blueFirst());
        if (!swapchain_.present(session_.canvas().painted(), Gui::draw)) return;
        --framesOwed_;
        window_.setTitle(titleOf(session_, drawn_));
    }

    Window& window_;
    Swapchain swapchain_;
    Gui gui_;
    Session session_;
    Workspace workspace_;
    Panel panel_;
    Controls controls_;
    Caption drawn_;
    Stopwatch sinceFrame_;
    int framesOwed_ = kSettlingFrames;
    bool flying_ = false;
};

}  // namespace

void runWindow(const Job& job, const Listener& listener) {
    Window window(firstSizeOf(job), /*scaled=*/!job.isGiven("size"));
    const gpu::Device screen(job.device, window.surface());
    // A software driver compiles a kernel in its queue, where the window's drawing would wait.
    std::optional<gpu::Device> second;
    const gpu::Device& device = screen.adapter().isSoftware()
                                    ? second.emplace(std::to_string(screen.info().index))
                                    : screen;
    if (job.device == "auto" && device.adapter().isSoftware()) {
        listener.onMessage(Tone::Warning,
                           "no usable GPU; rendering in software on " + device.info().name);
    }
    FrameLoop loop(job, listener, window, screen, device);
    try {
        while (!window.shouldClose() && listener.keepGoing({})) loop.turn();
    } catch (...) {
        loop.rescueWork();
        throw;
    }
    loop.rescueWork();
    window.hide();  // a load cannot be cut short, and may take a while yet
    loop.finishSaving(listener);
}

}  // namespace raypool::viewer
