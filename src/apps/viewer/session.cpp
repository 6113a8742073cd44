// The part of a Session that keeps its threads in step.
#include "apps/viewer/session.hpp"

#include <new>
#include <utility>

#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

constexpr size_t kMostNotices = 5;

}  // namespace

Session::Session(const gpu::Device& device, const gpu::Device& screen, const Job& job,
                 const Listener& listener, double frameSeconds, std::function<void()> wake)
    : device_(device),
      listener_(listener),
      frame_{job},
      firstLoads_(!job.environmentFile.empty() + !job.input.empty()),
      canvas_(screen),
      loader_(device, job),
      refiner_(canvas_, frameSeconds, std::move(wake)),
      finisher_(canvas_, refiner_) {
    frame_.job.budget = {frame_.samples()};
    resize(firstSizeOf(job));
    if (!job.environmentFile.empty())
        loader_.open({LoadRequest::Kind::NewEnvironment, job.environmentFile});
    if (!job.input.empty()) loader_.open({LoadRequest::Kind::NewScene, job.input});
}

void Session::tell(Tone tone, const std::string& text) {
    // A drag may meet the same refusal at each frame.
    if (tone == Tone::Failure && notice().text == text && notice().age.seconds() < 1) return;
    notices_.push_back({tone, text});
    if (notices_.size() > kMostNotices) notices_.pop_front();
    listener_.onMessage(tone, text);
}

bool Session::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        if (firstLoads_ > 0) throw;
        tell(Tone::Failure, error.what());
    } catch (const std::bad_alloc&) {
        if (firstLoads_ > 0) throw;
        tell(Tone::Failure, "out of memory");
    }
    return false;
}

bool Session::update() {
    bool news = false;
    const bool sound = attempt([&] {
        // A final render is of the scene as it was when the button was pressed.
        if (!final_) news |= pollLoader();
        if (!final_) news |= errands_.poll();
        news |= measuring_.poll();
        news |= pollRequests();
        refiner_.checkHealth();
    });
    const uint64_t serial = canvas_.caption().serial;
    if (std::exchange(seen_, serial) != serial) unseen_.emplace();
    if (!sound || serial == shown_) unseen_.reset();
    if (!sound) {
        endRender();
        playing_.reset();
    }
    if (!frame_.scene) return news || !sound;
    advancePlayback();
    measure();
    if (edited_) {
        if (!unseen_) unseen_.emplace();
        shown_ = refiner_.show(frameToShow());
        edited_ = false;
    }
    return news || !sound;
}

void Session::measure() {
    if (isChanging_ || measured_ == frame_.scene || measuring_.isBusy()) return;
    const auto work = [scene = frame_.scene] { return extentOf(scene->info()); };
    measuring_.start(work, [this, scene = frame_.scene](const Extent& extent) {
        if (scene != frame_.scene) return;
        measured_ = scene;
        extent_ = extent;
    });
}

bool Session::pollRequests() {
    bool news = false;
    while (const auto path = finisher_.collectSaved()) {
        tell(Tone::Note, "wrote " + path->string());
        if (final_ && final_->path == *path) final_->isWritten = true;
        news = true;
    }
    if (const auto hint = finisher_.collectHint(); hint && *hint != hint_) {
        hint_ = *hint;
        if (!hint_.empty()) listener_.onMessage(Tone::Hint, hint_);
        news = true;
    }
    if (const Caption now = canvas_.caption(); frame_.scene && isCurrent(now)) {
        news |= finisher_.meter(frame_, now);
        if (!final_ && !job().quiet) finisher_.judge(frame_, now, measured_);
        advanceRender(now);
    }
    return news;
}

}  // namespace raypool::viewer
