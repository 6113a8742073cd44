#include "render/path_tracer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "interop/features.h"
#include "render/reserve.hpp"

namespace raypool::render {
namespace {

// One lane adds up a pixel's samples, which must stay far below any limit on loops.
constexpr uint32_t kMaxPassSamples = 1024;

uint64_t backgroundBytes(interop::Features features) {
    return hasAny(features, interop::kWritesBackgrounds) ? sizeof(interop::Background) : 0;
}

uint64_t bytesPerPath(interop::Features features) {
    return sizeof(interop::PathResult) + backgroundBytes(features) +
           (hasAny(features, interop::kWritesAovs) ? sizeof(interop::AovSample) : 0);
}

// A pass ends with most lanes idle while the longest paths finish, so it should be large. It may
// take a 64th of a GPU's memory, up to 1 GiB.
uint32_t maxPassPaths(const gpu::Adapter& adapter, interop::Features features) {
    constexpr uint64_t kFewest = 1u << 20;
    const uint64_t bytes = std::min(adapter.info.memoryBytes / 64, uint64_t{1} << 30);
    return static_cast<uint32_t>(
        adapter.isSoftware() ? kFewest : std::max(bytes / bytesPerPath(features), kFewest));
}

}  // namespace

PathTracer::PathTracer(const gpu::Device& device, const scene::World& world,
                       const pack::Options& options, const Meanwhile& meanwhile)
    : PathTracer(device) {
    setScene(std::make_shared<scene::World>(world), options, meanwhile);
}

void PathTracer::setScene(std::shared_ptr<const scene::World> world, const pack::Options& options,
                          const Meanwhile& meanwhile) {
    scene_.update(std::move(world), options);
    if (scene_.hasNewBlases()) integrator_.forgetPace();
    if (meanwhile) meanwhile(*this);
    scene_.finish();
}

void PathTracer::warmUp(const RenderSettings& settings) {
    const interop::Features features = scene_.featuresFor(settings, environment_.stage(settings));
    // The driver's pipeline cannot run without its BVHs, so it has to wait.
    if (settings.traversal == Traversal::Driver) return;
    integrator_.prepare(scene_, {.features = features}, settings, {});
}

void PathTracer::restart(const Camera& camera, const RenderSettings& settings,
                         const Tuning& tuning) {
    const View view{camera, settings.seed};
    restartViews({&view, 1}, settings, tuning);
}

void PathTracer::restartViews(std::span<const View> views, const RenderSettings& settings,
                              const Tuning& tuning) {
    const Staging staging = scene_.stage(views, settings, environment_.stage(settings));
    integrator_.prepare(scene_, staging, settings, tuning);
    film_.clear(settings, scene_.views(), staging.features);
    settings_ = settings;
    features_ = staging.features;
    maxPassPaths_ =
        tuning.maxPassPaths.value_or(maxPassPaths(queue_.device().adapter(), features_));
    samples_ = 0;
    runStats_ = {};
    accumulateMs_ = 0;
    if (film_.has(FilmView::Labels)) {
        integrator_.trace(
            {.results = film_.arrays().labels, .pixelCount = pixelCount(), .findsLabels = 1},
            runStats_, {});
    }
    if (settings.noise) {
        if (!unfinished_) unfinished_ = std::make_unique<PixelList>(queue_);
        unfinished_->restart(film_, *settings.noise);
    }
}

interop::Pass PathTracer::reservePass(uint64_t paths) {
    reserveForPaths(inFlight_, queue_.device(), paths * bytesPerPath(features_),
                    maxPassPaths_ * bytesPerPath(features_));
    const uint64_t results = inFlight_.address();
    return {.results = results,
            .backgrounds = results + paths * sizeof(interop::PathResult),
            .aovs = results + paths * (sizeof(interop::PathResult) + backgroundBytes(features_)),
            .list = isAdaptive() ? unfinished_->address() : 0,
            .followsList = isAdaptive()};
}

uint32_t PathTracer::addRound(uint32_t most, const std::function<bool()>& keepGoing) {
    const uint32_t pixels = unfinishedPixels();
    const uint32_t passPixels = std::min({pixels, maxPassPaths_, Film::kMaxPassPixels});
    const uint32_t samples =
        std::bit_floor(std::min({most, maxPassPaths_ / passPixels, kMaxPassSamples}));
    interop::Pass pass = reservePass(uint64_t{passPixels} * samples);
    pass.firstSample = settings_.firstSample + samples_;
    pass.sampleBits = std::countr_zero(samples);
    for (; pass.firstPixel < pixels; pass.firstPixel += passPixels) {
        pass.pixelCount = std::min(passPixels, pixels - pass.firstPixel);
        if (!integrator_.trace(pass, runStats_, keepGoing)) return 0;
        const double accumulateMs = film_.accumulate(pass);
        runStats_.add(accumulateMs);
        accumulateMs_ += accumulateMs;
    }
    return samples;
}

bool PathTracer::addSamples(uint32_t count, const std::function<bool()>& keepGoing) {
    const uint32_t end = samples_ + count;
    while (samples_ < end && unfinishedPixels() > 0) {
        const uint32_t judgement = isAdaptive() ? unfinished_->nextJudgement(samples_) : UINT32_MAX;
        const uint32_t added = addRound(std::min(end, judgement) - samples_, keepGoing);
        if (added == 0) return false;
        samples_ += added;
        if (samples_ == judgement) unfinished_->judge(film_);
    }
    return true;
}

RenderStats PathTracer::stats() const {
    const Film::Totals totals = film_.totals();
    return {.samplesPerPixel = samples_,
            .paths = totals.paths,
            .rays = totals.rays,
            .nonfiniteSamples = totals.nonfiniteSamples,
            .submits = runStats_.submits,
            .longestSubmitMs = runStats_.longestSubmitMs,
            .unfinishedPixels = isAdaptive() ? unfinishedPixels() : 0,
            .tree = scene_.bvhStats()};
}

std::vector<std::byte> PathTracer::saveFilm() const {
    std::vector<std::byte> bytes = film_.save();
    const auto count = std::as_bytes(std::span(&samples_, 1));
    bytes.insert(bytes.end(), count.begin(), count.end());
    return bytes;
}

void PathTracer::loadFilm(std::span<const std::byte> bytes) {
    const size_t filmBytes = std::max(bytes.size(), sizeof(samples_)) - sizeof(samples_);
    film_.load(bytes.first(filmBytes));
    std::memcpy(&samples_, &bytes[filmBytes], sizeof(samples_));
    if (settings_.noise) unfinished_->restart(film_, *settings_.noise);
}

}  // namespace raypool::render
