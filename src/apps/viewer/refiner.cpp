#include "apps/viewer/refiner.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "apps/viewer/navigation.hpp"
#include "core/stopwatch.hpp"

namespace raypool::viewer {
namespace {

// Longer than the gaps between a moving mouse's events.
constexpr std::chrono::milliseconds kRest(80);
// Each picture on the way to the full size has eight times the pixels of the one before.
constexpr uint32_t kLevelsPerStep = 3;
// A first frame that takes this many budgets is given up for a coarser one.
constexpr double kOverrun = 1.5;
// How far it got is unknown, and a second failure would cost more than one frame that is too
// coarse.
constexpr double kAbandonedShare = 0.125;
// Between pictures at rest. Longer passes keep more lanes busy.
constexpr double kPassSeconds = 0.1;

glm::uvec2 fullSize(const Shot& shot) {
    return {shot.settings.width, shot.settings.height};
}

}  // namespace

Refiner::Refiner(Display& display, double frameSeconds, std::function<void()> wake)
    : display_(display),
      wake_(std::move(wake)),
      frameSeconds_(frameSeconds),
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

uint64_t Refiner::show(std::shared_ptr<Stage> stage, const Shot& shot) {
    const std::scoped_lock lock(mutex_);
    job_.stage = std::move(stage);
    job_.shot = shot;
    interrupted_ = true;
    changed_.notify_one();
    return ++job_.number;
}

std::future<std::optional<glm::dvec3>> Refiner::pick(const Camera& ray) {
    const std::scoped_lock lock(mutex_);
    job_.ray = ray;
    job_.picked = std::make_shared<std::promise<std::optional<glm::dvec3>>>();
    interrupted_ = job_.stage != nullptr;
    changed_.notify_one();
    return job_.picked->get_future();
}

void Refiner::addRequest(QueuedRequest request) {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(std::move(request));
    changed_.notify_one();
}

void Refiner::checkHealth() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

std::optional<Refiner::Job> Refiner::awaitJob() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return interrupted_; });
    if (stopping_) return std::nullopt;
    interrupted_ = false;
    std::optional<Job> job = job_;
    job_.ray.reset();
    return job;
}

bool Refiner::isCurrent() {
    const std::scoped_lock lock(mutex_);
    return !interrupted_;
}

void Refiner::run() {
    while (const std::optional<Job> job = awaitJob()) {
        jobFailure_ = nullptr;
        try {
            if (job->ray) {
                Shot along = job->shot;
                along.camera = *job->ray;
                job->picked->set_value(job->stage->pick(along));
            }
            refine(*job);
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            failure_ = jobFailure_ = std::current_exception();
            wake_();
        }
        rest(*job);
    }
}

void Refiner::runRequests(const Job& job, bool sharp) {
    std::list<QueuedRequest> due;
    {
        const std::scoped_lock lock(mutex_);
        for (auto next = requests_.begin(); next != requests_.end();) {
            const auto request = next++;
            if (sharp || !request->sharp) due.splice(due.end(), requests_, request);
        }
    }
    for (QueuedRequest& request : due) request.task(*job.stage, job.shot);
    if (!due.empty()) wake_();
}

// Adds to the film, and unless that was cut short, shows the result.
bool Refiner::traceSamples(const Job& job, Caption& caption, uint32_t count,
                           const std::function<bool()>& keepGoing) {
    const Stopwatch tracing;
    if (!job.stage->tracer().addSamples(count, keepGoing)) return false;
    caption.shot = job.number;
    caption.showing = job.shot.showing;
    caption.depthScale = static_cast<float>(pivotDistance(job.shot.camera));
    caption.pathsPerSecond = 1.0 * count * caption.size.x * caption.size.y / tracing.seconds();
    if (caption.size == fullSize(job.shot)) caption.samples += count;
    display_.take(job.stage->tracer().film(), filmViewOf(job.shot.showing), caption);
    wake_();
    return true;
}

// A newer shot does not cut this frame short, or a camera that kept moving would never be seen.
// Returns the level that it had.
uint32_t Refiner::traceFirstFrame(const Job& job, Caption& caption) {
    for (;;) {
        const uint32_t level = resolution_.level();
        caption = {.size = Resolution::sizeAt(level, fullSize(job.shot))};
        job.stage->restart(job.shot, caption.size);
        const Stopwatch frame;
        const bool shown = traceSamples(job, caption, 1, [&] {
            return level == Resolution::kCoarsest || frame.seconds() < kOverrun * frameSeconds_;
        });
        resolution_.report(frame.seconds() / (shown ? 1 : kAbandonedShare));
        if (shown) return level;
    }
}

void Refiner::refine(const Job& job) {
    Caption caption;
    uint32_t level = traceFirstFrame(job, caption);
    const auto keepGoing = [this] { return isCurrent(); };
    if (std::unique_lock lock(mutex_); changed_.wait_for(lock, kRest, [&] { return interrupted_; }))
        return;

    while (caption.samples == 0) {
        runRequests(job, false);
        if (!isCurrent()) return;
        level -= std::min(level, kLevelsPerStep);
        caption.size = Resolution::sizeAt(level, fullSize(job.shot));
        job.stage->restart(job.shot, caption.size);
        if (!traceSamples(job, caption, 1, keepGoing)) return;
    }
    while (caption.samples < job.shot.samples) {
        runRequests(job, true);
        const double affordable =
            kPassSeconds * caption.pathsPerSecond / caption.size.x / caption.size.y;
        const uint32_t most = std::min(caption.samples, job.shot.samples - caption.samples);
        const auto count = static_cast<uint32_t>(std::clamp<double>(affordable, 1, most));
        if (!traceSamples(job, caption, count, keepGoing)) return;
    }
}

void Refiner::rest(const Job& job) {
    while (isCurrent()) {
        runRequests(job, true);
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return interrupted_ || !requests_.empty(); });
    }
}

}  // namespace raypool::viewer
