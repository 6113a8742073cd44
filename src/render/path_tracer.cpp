#include "render/path_tracer.hpp"

#include <algorithm>
#include <bit>

namespace raypool::render {
namespace {

constexpr uint32_t kMaxPassSamples = 64;

// A pass ends with most lanes idle while the longest paths finish, so it should be large. Each of
// its paths needs 16 bytes, and it may take a 64th of a GPU's memory.
uint32_t maxPassPaths(const gpu::Adapter& adapter) {
    constexpr uint64_t kFewest = 1u << 20;
    constexpr uint64_t kMost = 1u << 26;
    const uint64_t affordable = adapter.info.memoryBytes / 64 / sizeof(interop::PathResult);
    return static_cast<uint32_t>(adapter.isSoftware() ? kFewest
                                                      : std::clamp(affordable, kFewest, kMost));
}

}  // namespace

PathTracer::PathTracer(const gpu::Device& device, const scene::World& world)
    : queue_(device), scene_(queue_, world), kernel_(queue_), film_(queue_) {}

void PathTracer::restart(const Camera& camera, const RenderSettings& settings,
                         const Tuning& tuning) {
    const Staging staging = scene_.stage(camera, settings);
    kernel_.prepare(staging.frame, {staging.features, tuning.overlay}, settings.scheduler,
                    tuning.adjustShape);
    film_.clear(settings.width, settings.height);
    maxPassPaths_ = tuning.maxPassPaths.value_or(maxPassPaths(queue_.device().adapter()));
    pixelCount_ = settings.width * settings.height;
    firstSample_ = settings.firstSample;
    samples_ = 0;
    runStats_ = {};
}

bool PathTracer::addSamples(uint32_t count, const std::function<bool()>& keepGoing) {
    const uint32_t passPixels = std::min({pixelCount_, maxPassPaths_, Film::kMaxPassPixels});
    while (count > 0) {
        const uint32_t samples =
            std::bit_floor(std::min({count, maxPassPaths_ / passPixels, kMaxPassSamples}));
        const uint64_t bytes = uint64_t{passPixels} * samples * sizeof(interop::PathResult);
        if (results_.bytes() < bytes) {
            results_ = {};
            results_ = gpu::Buffer(queue_.device(), bytes, "paths in flight");
        }
        for (uint32_t first = 0; first < pixelCount_; first += passPixels) {
            const interop::Pass pass{
                .results = results_.address(),
                .firstPixel = first,
                .pixelCount = std::min(passPixels, pixelCount_ - first),
                .firstSample = firstSample_ + samples_,
                .sampleBits = static_cast<uint32_t>(std::countr_zero(samples)),
            };
            if (!kernel_.trace(pass, runStats_, keepGoing)) return false;
            runStats_.add(film_.accumulate(pass));
        }
        samples_ += samples;
        count -= samples;
    }
    return true;
}

RenderStats PathTracer::stats() const {
    const Film::Totals totals = film_.totals();
    return {.samplesPerPixel = samples_,
            .paths = uint64_t{pixelCount_} * samples_,
            .rays = totals.rays,
            .nonfiniteSamples = totals.nonfiniteSamples,
            .submits = runStats_.submits,
            .longestSubmitMs = runStats_.longestSubmitMs};
}

}  // namespace raypool::render
