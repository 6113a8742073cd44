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
constexpr double kAnimationSeconds = 0.1;
// ImGui shows the effect of an input, and the size of a new window, one frame late.
constexpr int kSettlingFrames = 2;

std::string titleOf(const Session& session, const Caption& caption) {
    if (!session.info()) return "raypool";
    const Frame& frame = session.frame();
    return fmt::format("{} - {}x{} - {}/{} spp - raypool",
                       printable(frame.job.input.filename().string()), frame.size().x,
                       frame.size().y, session.isCurrent(caption) ? caption.samples : 0,
                       frame.samples());
}

// Draws only when something has changed, so a finished picture costs the device nothing.
class FrameLoop {
public:
    FrameLoop(const Job& job, const Listener& listener, Window& window, const gpu::Device& device)
        : window_(window),
          swapchain_(device, window.surface()),
          gui_(device, window, swapchain_.renderPass()),
          session_(device, job, listener,
                   device.adapter().isSoftware() ? kSoftwareFrameSeconds : kGpuFrameSeconds,
                   Window::wake),
          panel_(session_),
          controls_(window, session_, panel_) {}

    // Waits for something to happen, and answers it.
    void turn() {
        for (const Event& event : window_.awaitEvents(patience())) {
            std::visit(controls_, event);
            framesOwed_ = kSettlingFrames;
        }
        flying_ = controls_.fly();
        const bool news = session_.update();
        const Caption latest = session_.canvas().caption();
        const bool newPicture = latest.serial != drawn_.serial || latest.size != drawn_.size ||
                                latest.samples != drawn_.samples;
        const bool ticks = panel_.isAnimated() && sinceFrame_.seconds() >= kAnimationSeconds;
        if (news) framesOwed_ = kSettlingFrames;
        if (newPicture || ticks) framesOwed_ = std::max(framesOwed_, 1);
        if (framesOwed_ > 0 && sinceFrame_.seconds() >= window_.refreshSeconds()) draw();
    }

    // A picture that was asked for is written before the program ends. A signal leaves no time to
    // ask about the view, so that is saved.
    void finishSaving(const Listener& listener) {
        if (!window_.shouldClose() && session_.hasUnsavedView()) session_.saveView();
        while (session_.isSaving() && listener.keepGoing({})) {
            window_.awaitEvents(kAnimationSeconds);
            session_.update();
        }
    }

private:
    double patience() {
        if (framesOwed_ > 0) return window_.refreshSeconds() - sinceFrame_.seconds();
        if (flying_ || session_.loader().isBusy()) return window_.refreshSeconds();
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
        gui_.beginFrame();
        const std::optional<QuitAnswer> answer = panel_.layOut(session_.canvas().caption());
        gui_.endFrame();
        if (answer) {
            controls_.answer(*answer);
            framesOwed_ = kSettlingFrames + 1;
        }
        if (session_.update()) framesOwed_ = kSettlingFrames + 1;

        drawn_ = session_.canvas().paint(size, session_.job().display, swapchain_.blueFirst());
        const auto drawPanel = [&](VkCommandBuffer commands) { gui_.draw(commands, size); };
        if (!swapchain_.present(session_.canvas().painted(), drawPanel)) return;
        --framesOwed_;
        window_.setTitle(titleOf(session_, drawn_));
    }

    Window& window_;
    Swapchain swapchain_;
    Gui gui_;
    Session session_;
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
    const gpu::Device device(job.device, window.surface());
    if (job.device == "auto" && device.adapter().isSoftware()) {
        listener.onMessage(Tone::Warning,
                           "no usable GPU; rendering in software on " + device.info().name);
    }
    FrameLoop loop(job, listener, window, device);
    while (!window.shouldClose() && listener.keepGoing({})) loop.turn();
    window.hide();  // a load cannot be cut short, and may take a while yet
    loop.finishSaving(listener);
}

}  // namespace raypool::viewer
