#include "render/path_tracer.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

namespace raypool::render {
namespace {

constexpr uint32_t kTracePaths[] = {
#include "spirv/trace_paths.inc"
};
constexpr uint32_t kTracePathsNoBallots[] = {
#include "spirv/trace_paths_no_ballots.inc"
};

// The push constants of trace_paths.comp.
struct TraceArguments {
    interop::Pass pass;
    pool::PoolJob job;
};

constexpr uint32_t kMaxPassSamples = 64;

// A pass ends with most lanes idle while the longest paths finish, so it should be large. Each of
// its paths needs 16 bytes, and it may take a 64th of a GPU's memory.
uint32_t maxPassPaths(const gpu::Adapter& adapter) {
    constexpr uint64_t kFewest = 1u << 20;
    constexpr uint64_t kMost = 1u << 26;
    const uint64_t affordable = adapter.info.memoryBytes / 64 / sizeof(interop::PathResult);
    if (const char* t = getenv("PASS")) return 1u << atoi(t);
    return static_cast<uint32_t>(adapter.isSoftware() ? kFewest
                                                      : std::clamp(affordable, kFewest, kMost));
}

pool::Scheduler poolScheduler(Scheduler scheduler) {
    return scheduler == Scheduler::Grid ? pool::Scheduler::Grid : pool::Scheduler::Pool;
}

}  // namespace

PathTracer::PathTracer(const gpu::Device& device, const scene::World& world, Tuning tuning)
    : tuning_(std::move(tuning)),
      queue_(device),
      findings_(pool::probe(queue_)),
      scene_(queue_, world),
      film_(queue_),
      frame_(device, sizeof(interop::Frame), "the view") {}

void PathTracer::restart(const Camera& camera, const RenderSettings& settings) {
    const Staging staging = scene_.stage(camera, settings);
    queue_.write(frame_, std::as_bytes(std::span(&staging.frame, 1)));
    prepareKernel(staging, settings.scheduler);
    film_.clear(settings.width, settings.height);
    pixelCount_ = settings.width * settings.height;
    firstSample_ = settings.firstSample;
    samples_ = 0;
    runStats_ = {};
}

void PathTracer::prepareKernel(const Staging& staging, Scheduler scheduler) {
    const gpu::Device& device = queue_.device();
    pool::Shape shape = pool::shapeFor(device.adapter(), findings_, poolScheduler(scheduler));
    if (tuning_.adjustShape) tuning_.adjustShape(shape);
    std::vector<uint32_t> t{0, 0, 0, 0, 20, 0};
    if (const char* text = getenv("TUNE")) {
        std::istringstream in(text);
        in >> std::hex >> t[0] >> std::dec >> t[1] >> t[2] >> t[3] >> t[4] >> std::hex >> t[5] >>
            std::dec >> shape.workgroupSize >> shape.batchSize >> shape.chunkBatches >>
            shape.workgroups;
    }
    // A new picture may cost far more a path, so its pace is learned afresh.
    runner_.emplace(queue_, shape);

    const std::vector<uint32_t> constants{static_cast<uint32_t>(shape.scheduler),
                                          shape.workgroupSize,
                                          staging.features,
                                          staging.stackDepth,
                                          t[0],
                                          t[1],
                                          t[2],
                                          t[3],
                                          t[4],
                                          t[5],
                                          shape.workgroupSize};
    if (constants == constants_) return;
    constants_.clear();
    kernel_.emplace(device, pool::codeFor(device, kTracePaths, kTracePathsNoBallots), constants,
                    &frame_);
    if (getenv("TUNE"))
        for (auto& [n, v] : kernel_->statistics())
            if (n[0] == 'R') fprintf(stderr, "r%lu ", v);
    // Some drivers compile a kernel at its first dispatch, which should not be a timed one.
    queue_.submit([&](gpu::Commands& commands) {
        commands.dispatch(*kernel_, 1, TraceArguments{.job = {.chunkBatches = 1}});
    });
    constants_ = constants;
}

void PathTracer::addSamples(uint32_t count) {
    const uint32_t maxPaths =
        tuning_.maxPassPaths.value_or(maxPassPaths(queue_.device().adapter()));
    const uint32_t passPixels = std::min({pixelCount_, maxPaths, Film::kMaxPassPixels});
    while (count > 0) {
        const uint32_t samples =
            std::bit_floor(std::min({count, maxPaths / passPixels, kMaxPassSamples}));
        const uint64_t bytes = uint64_t{passPixels} * samples * sizeof(interop::PathResult);
        if (results_.bytes() < bytes) {
            results_ = {};
            results_ = gpu::Buffer(queue_.device(), bytes, "paths in flight");
        }
        for (uint32_t first = 0; first < pixelCount_; first += passPixels) {
            tracePass({.results = results_.address(),
                       .firstPixel = first,
                       .pixelCount = std::min(passPixels, pixelCount_ - first),
                       .firstSample = firstSample_ + samples_,
                       .sampleBits = static_cast<uint32_t>(std::countr_zero(samples))});
        }
        samples_ += samples;
        count -= samples;
    }
}

void PathTracer::tracePass(const interop::Pass& pass) {
    const auto record = [&](gpu::Commands& commands, const pool::Dispatch& dispatch) {
        commands.dispatch(*kernel_, dispatch.workgroups, TraceArguments{pass, dispatch.job});
    };
    runner_->run(pass.pixelCount << pass.sampleBits, record, runStats_);
    runStats_.add(film_.accumulate(pass));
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
