#include "render/path_tracer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "interop/features.h"
#include "render/curriculum.hpp"
#include "render/reserve.hpp"

namespace raypool::render {
namespace {

// One lane adds up a pixel's samples, which must stay far below any limit on loops.
constexpr uint32_t kMaxPassSamples = 1024;

uint64_t backgroundBytes(interop::Features features) {
    return hasAny(features, interop::kWritesBackgrounds) ? sizeof(interop::Background) : 0;
}

// As film/branches.glsl says, the sums of a split path's branches follow the results.
uint64_t resultBytes(interop::Features features) {
    return sizeof(interop::PathResult) * (hasAny(features, interop::kIsGuided) ? 3 : 1);
}

uint64_t bytesPerPath(interop::Features features) {
    return resultBytes(features) + backgroundBytes(features) +
           (hasAny(features, interop::kWritesAovs) ? sizeof(interop::AovSample) : 0) +
           (hasAny(features, interop::kWritesRoughness) ? sizeof(glm::vec2) : 0);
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

void PathTracer::startCompiling(interop::Features features, const RenderSettings& settings,
                                uint32_t samples) {
    integrator_.startCompiling(features, settings, {});
    if (samples == 0 || curriculumAt(settings.firstSample + samples - 1, settings, {}).flights == 0)
        return;
    integrator_.startCompiling(features | interop::kIsGuided, settings, {});
    Pilot::startCompiling(integrator_.kernels());
}

bool PathTracer::compileFor(uint32_t count) {
    const uint32_t last = settings_.firstSample + samples_ + count - 1;
    if (flights_ > 0 || curriculumAt(last, settings_, tuning_).flights == 0) return true;
    integrator_.startCompiling(staging_.features | interop::kIsGuided, settings_, tuning_);
    Pilot::startCompiling(integrator_.kernels());
    return !integrator_.kernels().isCompiling();
}

void PathTracer::warmUp(const RenderSettings& settings) {
    const interop::Features features = scene_.featuresFor(settings, environment_.stage(settings));
    // A traversal that the device lacks is refused by the restart.
    if (settings.traversal == Traversal::Driver && !scene_.isForDriver()) return;
    integrator_.prepare({.features = features}, settings, {});
    queue_.flush();
}

void PathTracer::useTraversal(Traversal traversal, const Tuning& tuning) {
    const bool forDriver = integrator_.asksDriver(traversal, tuning);
    if (forDriver != scene_.isForDriver()) scene_.rebuild(forDriver);
}

void PathTracer::restart(const Camera& camera, const RenderSettings& settings,
                         const Tuning& tuning) {
    const View view{camera, settings.seed};
    restartViews({&view, 1}, settings, tuning);
}

void PathTracer::restartViews(std::span<const View> views, const RenderSettings& settings,
                              const Tuning& tuning) {
    if (std::exchange(awaitsPass_, true)) queue_.flush();
    useTraversal(settings.traversal, tuning);
    staging_ = scene_.stage(views, settings, environment_.stage(settings));
    integrator_.prepare(staging_, settings, tuning);
    film_.clear(settings, scene_.views(), staging_.features, scene_.origin());
    settings_ = settings;
    tuning_ = tuning;
    pilots_.clear();
    flights_ = 0;
    samples_ = 0;
    runStats_ = {};
    accumulateMs_ = 0;
    if (film_.has(FilmView::Labels)) integrator_.trace(film_.labelsPass(), runStats_, {});
    if (settings.noise) {
        if (!unfinished_) unfinished_ = std::make_unique<PixelList>(queue_);
        unfinished_->restart(film_, *settings.noise);
    }
}

std::vector<scene::SeenPoint> PathTracer::seenPoints() const {
    const std::vector<interop::PixelHit> hits = film_.hits();
    std::vector<scene::SeenPoint> points(hits.size());
    std::ranges::transform(hits, points.begin(), [&](const interop::PixelHit& hit) {
        if (hit.part == interop::kHitNothing) return scene::SeenPoint{};
        const bool isOfPart = hit.part != interop::kHitNoPart;
        return scene::SeenPoint{scene_.origin() + glm::dvec3(hit.position),
                                isOfPart ? scene_.instanceOf(hit.part - 1) : scene::kSeesFloor,
                                hit.primitive};
    });
    return points;
}

bool PathTracer::learn(uint32_t flights, const std::function<bool()>& keepGoing) {
    using namespace interop;
    if (std::exchange(awaitsPass_, true)) queue_.flush();
    // A film that is loaded may have fewer samples.
    if (flights < flights_) pilots_.clear();
    staging_.features.z &= ~kIsGuided.z;
    staging_.features |= onlyIf(flights > 0, kIsGuided);
    const Pilot::Trace trace = [&](const Frame& frame, uint32_t firstSample, uint32_t sampleBits) {
        integrator_.prepare({frame, staging_.features, staging_.firstBlas}, settings_, tuning_);
        const uint32_t pixels = frame.views.size.x * frame.views.size.y;
        Pass pass = reservePass(uint64_t{pixels} << sampleBits);
        pass.pixelCount = pixels;
        pass.firstSample = firstSample;
        pass.sampleBits = sampleBits;
        return integrator_.trace(pass, runStats_, keepGoing) ? std::optional(pass.results)
                                                             : std::nullopt;
    };
    std::vector<Guiding> guidings;
    for (uint32_t view = 0; view < film_.viewCount() && flights > 0; ++view) {
        if (view == pilots_.size()) {
            Frame frame = staging_.frame;
            frame.views.all += view * sizeof(interop::View);
            frame.views.first = scene_.views()[view];
            frame.views.count = 1;
            pilots_.emplace_back(queue_, integrator_.kernels(), runStats_, frame,
                                 tuning_.pilotTiles);
        }
        if (!pilots_[view].fly(flights, pilotsScratch_, trace)) return false;
        guidings.push_back(pilots_[view].guiding());
    }
    guidings_ = queue_.upload(guidings, "what the pilot learns");
    if (!guidings.empty()) staging_.frame.guidings.first = guidings.front();
    staging_.frame.guidings.all = guidings_.address();
    integrator_.prepare(staging_, settings_, tuning_);
    flights_ = flights;
    return true;
}

// A pass ends with most lanes idle while the longest paths finish, so it should be large. It may
// take a 64th of a GPU's memory, up to 1 GiB.
uint32_t PathTracer::maxPassPaths() const {
    constexpr uint64_t kFewest = 1u << 20;
    const gpu::Adapter& adapter = queue_.device().adapter();
    const uint64_t bytes = std::min(adapter.info.memoryBytes / 64, uint64_t{1} << 30);
    return tuning_.maxPassPaths.value_or(static_cast<uint32_t>(
        adapter.isSoftware() ? kFewest
                             : std::max(bytes / bytesPerPath(staging_.features), kFewest)));
}

interop::Pass PathTracer::reservePass(uint64_t paths) {
    const interop::Features features = staging_.features;
    reserveForPaths(inFlight_, queue_.device(), paths * bytesPerPath(features),
                    std::max<uint64_t>(paths, maxPassPaths()) * bytesPerPath(features));
    const uint64_t results = inFlight_.address();
    return {.results = results,
            .backgrounds = results + paths * resultBytes(features),
            .aovs = results + paths * (resultBytes(features) + backgroundBytes(features))};
}

uint32_t PathTracer::addRound(uint32_t most, const std::function<bool()>& keepGoing) {
    const uint32_t pixels = unfinishedPixels();
    const uint32_t paths = affordable(inFlight_, queue_.device(),
                                      std::min<uint64_t>(uint64_t{pixels} * most, maxPassPaths()),
                                      bytesPerPath(staging_.features));
    const uint32_t passPixels = std::min({pixels, paths, Film::kMaxPassPixels});
    const uint32_t samples = std::bit_floor(std::min({most, paths / passPixels, kMaxPassSamples}));
    interop::Pass pass = reservePass(uint64_t{passPixels} * samples);
    pass.list = isAdaptive() ? unfinished_->address() : 0;
    pass.followsList = isAdaptive();
    pass.firstSample = settings_.firstSample + samples_;
    pass.sampleBits = std::countr_zero(samples);
    for (; pass.firstPixel < pixels; pass.firstPixel += passPixels) {
        pass.pixelCount = std::min(passPixels, pixels - pass.firstPixel);
        Sequel sequel{Film::workgroupsFor(pass.pixelCount),
                      [&](gpu::Commands& commands, const gpu::Indirect& workgroups) {
                          film_.recordAccumulate(commands, pass, &workgroups);
                      }};
        if (!integrator_.trace(pass, runStats_, keepGoing, &sequel)) return 0;
        awaitsPass_ = false;
        if (sequel.hasRun) continue;
        const double accumulateMs = queue_.submit(
            [&](gpu::Commands& commands) { film_.recordAccumulate(commands, pass, nullptr); });
        runStats_.add(accumulateMs);
        accumulateMs_ += accumulateMs;
    }
    return samples;
}

bool PathTracer::addSamples(uint32_t count, const std::function<bool()>& keepGoing) {
    const uint32_t end = samples_ + count;
    while (samples_ < end && unfinishedPixels() > 0) {
        const uint32_t judgement = isAdaptive() ? unfinished_->nextJudgement(samples_) : UINT32_MAX;
        const Curriculum curriculum =
            curriculumAt(settings_.firstSample + samples_, settings_, tuning_);
        if (curriculum.flights != flights_ && !learn(curriculum.flights, keepGoing)) return false;
        const uint32_t stop =
            std::min({end, judgement, curriculum.endSample - settings_.firstSample});
        const uint32_t added = addRound(stop - samples_, keepGoing);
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
            .tree = scene_.bvhStats(),
            .traversal = scene_.isForDriver() ? Traversal::Driver : Traversal::Compute,
            .scheduler = schedulerFor(queue_.device().adapter(), settings_.scheduler)};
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
