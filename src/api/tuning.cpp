#include "api/tuning.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "api/renderer_state.hpp"
#include "gpu/ray_support.hpp"
#include "interop/geometry.h"
#include "raypool/error.hpp"

namespace raypool::tuning {
namespace {

struct ItemKind {
    const char* name;
    pool::Workload workload;
    bool isCheap;
};

// The last two have the same mean.
constexpr std::array<ItemKind, 3> kItemKinds{{
    {"cheap", {.leastSteps = 1}, true},
    {"even", {.leastSteps = 64}, false},
    {"heavy-tailed", {.leastSteps = 16, .doublings = 6}, false},
}};

const gpu::Device& deviceOf(const Renderer& renderer) {
    if (renderer.state().device) return *renderer.state().device;
    throw Error(ErrorCode::InvalidArgument, "the reference renderer has no work pool");
}

render::PathTracer& tracerOf(const Renderer& renderer) {
    deviceOf(renderer);
    return renderer.state().tracerOfFilm();
}

// Of each of the overlay's channels.
glm::dvec3 meanOverlay(Renderer& renderer, const Retake& retake, uint32_t overlay) {
    renderer.state().tuning.overlay = overlay;
    retake();
    renderer.state().tuning.overlay = interop::kOverlayNone;
    const Image picture = renderer.image();
    glm::dvec3 sum(0.0);
    for (size_t i = 0; i < picture.rgba.size(); i += 4) sum += glm::make_vec3(&picture.rgba[i]);
    return sum / (1.0 * picture.width * picture.height);
}

// Shading and the film then have submits of their own, which can be timed.
void retakeApart(Renderer& renderer, const Retake& retake) {
    renderer.state().tuning.timesShading = true;
    retake();
    renderer.state().tuning.timesShading = false;
}

// Of the device's time outside the film.
double shadingKernelsShare(Renderer& renderer, const Retake& retake) {
    if (!usesWavefront(renderer)) return 0;
    retakeApart(renderer, retake);
    const render::PathTracer& tracer = tracerOf(renderer);
    return tracer.integrator().shadeMs() / (deviceMs(renderer) - tracer.accumulateMs());
}

std::array<double, 3> timeSharesOf(Renderer& renderer, const Retake& retake) {
    const double apart = shadingKernelsShare(renderer, retake);
    const glm::dvec3 ticks = meanOverlay(renderer, retake, interop::kOverlayTime);
    const glm::dvec3 shares = ticks * ((1 - apart) / (ticks.x + ticks.y + ticks.z));
    return {shares.x, shares.y, shares.z + apart};
}

void timeSelfTest(pool::SelfTest& selfTest, uint32_t runs, uint32_t lanes, Timing& timing) {
    const auto items = static_cast<uint32_t>(timing.items);
    // The first run teaches the pacer, and counts steps, which takes atomics of its own.
    for (uint32_t run = 0; run <= runs; ++run) {
        const pool::RunStats stats = selfTest.run(items, run == 0);
        const pool::Tally tally = selfTest.tally(items);
        timing.correct = timing.correct && tally.lost == 0 && tally.wrong == 0;
        if (run == 0) {
            timing.lanesBusy = tally.lanesPerStep / lanes;
        } else {
            timing.addRun(stats.deviceMs, stats.submits);
        }
    }
}

}  // namespace

std::optional<Launch> usualLaunch(const Renderer& renderer) {
    const gpu::Adapter& adapter = deviceOf(renderer).adapter();
    gpu::requireRayTracing(adapter);
    if (adapter.hasRayQueries) return std::nullopt;
    const auto [slotsPerLane, spread] = render::LaunchLayout{};
    return Launch{slotsPerLane, spread, 0};
}

bool prefersDriver(const Renderer& renderer) {
    return deviceOf(renderer).adapter().hasRayCores();
}

void expectTraversal(Renderer& renderer, Traversal traversal) {
    renderer.state().traversal = traversal;
}

uint64_t compiledKernels(const Renderer& renderer) {
    return deviceOf(renderer).usage().pipelines;
}

void setKnobs(Renderer& renderer, const Knobs& knobs) {
    render::Tuning& tuning = renderer.state().tuning = {.adjustShape = knobs.adjustShape};
    tuning.wavefront = knobs.wavefront;
    tuning.firstGuidedSample = UINT32_MAX;
    if (const auto& launch = knobs.launch)
        tuning.launch = render::LaunchLayout{(*launch)[0], (*launch)[1]};
}

double deviceMs(const Renderer& renderer) {
    return tracerOf(renderer).runStats().deviceMs;
}

bool usesWavefront(const Renderer& renderer) {
    return tracerOf(renderer).integrator().usesWavefront();
}

double lanesBusy(Renderer& renderer, const Retake& retake) {
    return meanOverlay(renderer, retake, interop::kOverlayLanesBusy).x;
}

void Timing::addRun(double milliseconds, uint64_t runSubmits) {
    if (submits != 0 && milliseconds >= bestMs) return;
    bestMs = milliseconds;
    submits = runSubmits;
}

Profile profileOf(Renderer& renderer, const Retake& retake, const Timing& timing) {
    retakeApart(renderer, retake);  // its rays are then those whose work is counted below
    const render::PathTracer& tracer = tracerOf(renderer);
    const RenderStats stats = renderer.stats();
    Profile profile{
        .raysPerPath = static_cast<double>(stats.rays) / static_cast<double>(stats.paths),
        .filmShare = tracer.accumulateMs() / deviceMs(renderer),
        .kernel = tracer.integrator().statistics()};

    const glm::dvec3 work = meanOverlay(renderer, retake, interop::kOverlayWork);
    const glm::dvec3 turns = meanOverlay(renderer, retake, interop::kOverlayTurns);
    const glm::dvec3 workPerTurn(1, 2, 1);
    for (int phase = 0; phase < 3; ++phase) {
        profile.lanesBusy[phase] =
            turns[phase] == 0 ? 0 : work[phase] / (workPerTurn[phase] * turns[phase]);
    }
    const double pathsPerSecond = 1000 * static_cast<double>(timing.items) / timing.bestMs;
    const double lanes = std::min(tracer.integrator().findings().lanes, timing.shape.workgroupSize);
    for (int phase = 0; phase < 2; ++phase) {
        profile.perRay[phase] = work[phase] / profile.raysPerPath;
        profile.turnsPerSecond[phase] = pathsPerSecond * turns[phase] / lanes;
    }
    profile.fetchedBytesPerSecond =
        pathsPerSecond * (work.x * sizeof(interop::WideNode) + work.y * sizeof(interop::Triangle));
    const gpu::Adapter& adapter = deviceOf(renderer).adapter();
    if (adapter.hasShaderClock && adapter.hasBallots)
        profile.timeShares = timeSharesOf(renderer, retake);
    return profile;
}

std::vector<Timing> timeItems(const Renderer& renderer, std::span<const Scheduler> schedulers,
                              const Knobs& knobs, uint32_t items, uint32_t runs) {
    gpu::Queue queue(deviceOf(renderer));
    const pool::Findings findings = pool::probe(queue);
    pool::SelfTest selfTest(queue, items);

    std::vector<Timing> timings;
    for (const ItemKind& kind : kItemKinds) {
        for (const Scheduler scheduler : schedulers) {
            pool::Shape shape = pool::shapeFor(
                queue.device().adapter(), findings,
                render::poolScheduler(render::schedulerFor(queue.device().adapter(), scheduler)));
            if (kind.isCheap) {  // only large chunks hide the global atomic
                shape.chunkBatches = 32;
                shape.tapers = false;
            }
            knobs.adjustShape(shape);
            selfTest.prepare({shape, kind.workload});
            timings.push_back({kind.name, shape, items});
            timeSelfTest(selfTest, runs, std::min(findings.lanes, shape.workgroupSize),
                         timings.back());
        }
    }
    return timings;
}

pool::CheckReport checkPool(const Renderer& renderer, uint64_t items) {
    gpu::Queue queue(deviceOf(renderer));
    return pool::checkPool(queue, items);
}

}  // namespace raypool::tuning
