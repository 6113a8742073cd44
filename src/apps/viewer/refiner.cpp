#include "apps/viewer/refiner.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "apps/viewer/navigation.hpp"

namespace raypool::viewer {
namespace {

// Longer than the gaps between a moving mouse's events.
constexpr std::chrono::milliseconds kRest(80);
// Each picture on the way to the full size has eight times the pixels of the one before.
constexpr uint32_t kLevelsPerStep = 3;
// Between pictures at rest. Longer passes keep more lanes busy.
constexpr double kPassSeconds = 0.1;
// A pass also grows to this many times the denoising after it, so most of the time goes to samples.
constexpr double kPassOverDenoising = 4;

}  // namespace

Refiner::Refiner(live::Canvas& canvas, double frameSeconds, std::function<void()> wake)
    : canvas_(canvas),
      wake_(std::move(wake)),
      resolution_(frameSeconds),
      thread_([this] { run(); }) {}

Refiner::~Refiner() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = interrupted_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

uint64_t Refiner::show(const Frame& frame) {
    const std::scoped_lock lock(mutex_);
    next_ = frame;
    interrupted_ = true;
    changed_.notify_one();
    return ++nextSerial_;
}

void Refiner::checkHealth() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

bool Refiner::awaitFrame() {
    const Frame done =
        std::exchange(frame_, {});  // it may hold a renderer, which is slow to destroy
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return interrupted_; });
    if (stopping_) return false;
    interrupted_ = false;
    frame_ = std::exchange(next_, {});
    caption_ = {.showing = frame_.showing,
                .depthScale = static_cast<float>(pivotDistance(frame_.camera)),
                .shape = frame_.isFinal ? frame_.size() : glm::uvec2(0),
                .serial = nextSerial_};
    return true;
}

bool Refiner::isCurrent() {
    const std::scoped_lock lock(mutex_);
    return !interrupted_;
}

void Refiner::run() {
    while (awaitFrame()) {
        frameFailure_ = nullptr;
        try {
            frame_.prepareStage();
            refine();
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            failure_ = frameFailure_ = std::current_exception();
            wake_();
        }
        rest();
    }
}

void Refiner::runRequests(When reached) {
    decltype(requests_) due;
    {
        const std::scoped_lock lock(mutex_);
        if (interrupted_) return;  // they may be meant for the next frame
        for (auto next = requests_.begin(); next != requests_.end();) {
            const auto request = next++;
            if (request->first <= reached) due.splice(due.end(), requests_, request);
        }
    }
    for (auto& [when, task] : due) task();
    if (!due.empty()) wake_();
}

void Refiner::restartAt(uint32_t level) {
    caption_.size = Resolution::sizeAt(level, frame_.size());
    RenderSettings settings = settingsOf(frame_.job);
    settings.width = caption_.size.x;
    settings.height = caption_.size.y;
    live::restart(frame_.stage->renderer, frame_.camera, settings, frame_.showing);
}

// Adds to the film, and unless that was cut short, shows the result.
bool Refiner::traceSamples(uint32_t count, const std::function<bool()>& keepGoing) {
    const Stopwatch tracing;
    if (!live::addSamples(frame_.stage->renderer, count, keepGoing)) return false;
    caption_.pathsPerSecond = 1.0 * count * caption_.size.x * caption_.size.y / tracing.seconds();
    const bool isDraft = caption_.size != frame_.size();
    const Stopwatch denoising;
    if (!live::denoise(frame_.stage->renderer, isDraft, keepGoing)) return false;
    denoisingSeconds_ = denoising.seconds();
    if (!isDraft) caption_.samples += count;
    canvas_.take(frame_.stage->renderer, caption_);
    wake_();
    return true;
}

// A newer frame does not cut this picture short, or a camera that kept moving would never be seen.
// Returns the level that it had.
uint32_t Refiner::traceFirstPicture() {
    for (;;) {
        const uint32_t level = resolution_.level();
        restartAt(level);
        const Stopwatch tracing;
        if (traceSamples(1, [&] { return !resolution_.isHopeless(tracing.seconds()); })) {
            resolution_.report(tracing.seconds());
            return level;
        }
        resolution_.coarsen(kLevelsPerStep);
    }
}

// Guided samples have kernels of their own. A new frame should not have to wait for those.
bool Refiner::awaitKernels(uint32_t count) {
    live::compileFor(frame_.stage->renderer, frame_.samples() - caption_.samples);
    while (!live::compileFor(frame_.stage->renderer, count)) {
        runRequests(When::AtFullSize);
        std::unique_lock lock(mutex_);
        if (changed_.wait_for(lock, kRest, [&] { return interrupted_; })) return false;
    }
    return true;
}

void Refiner::refine() {
    uint32_t level = traceFirstPicture();
    const auto keepGoing = [this] { return isCurrent(); };
    if (std::unique_lock lock(mutex_); changed_.wait_for(lock, kRest, [&] { return interrupted_; }))
        return;

    while (caption_.samples == 0) {
        runRequests(When::AtRest);
        if (!isCurrent()) return;
        level -= std::min(level, kLevelsPerStep);
        restartAt(level);
        if (!traceSamples(1, keepGoing)) return;
    }
    while (caption_.samples < frame_.samples()) {
        runRequests(When::AtFullSize);
        const double seconds = std::max(kPassSeconds, kPassOverDenoising * denoisingSeconds_);
        const double affordable =
            seconds * caption_.pathsPerSecond / caption_.size.x / caption_.size.y;
        const uint32_t most = std::min(caption_.samples, frame_.samples() - caption_.samples);
        const auto count = static_cast<uint32_t>(std::clamp<double>(affordable, 1, most));
        if (!awaitKernels(count) || !traceSamples(count, keepGoing)) return;
    }
}

void Refiner::rest() {
    while (isCurrent()) {
        runRequests(When::AtFullSize);
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return interrupted_ || !requests_.empty(); });
    }
}

}  // namespace raypool::viewer
