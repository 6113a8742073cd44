#include "render/wavefront.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "interop/guiding.h"
#include "render/reserve.hpp"

namespace raypool::render {
namespace {

constexpr uint32_t kPlanWave[] = {
#include "spirv/plan_wave.inc"
};
constexpr uint32_t kGenerateRays[] = {
#include "spirv/generate_rays.inc"
};
constexpr uint32_t kShadeHits[] = {
#include "spirv/shade_hits.inc"
};

// Coming back to the host takes a GPU a tenth as long as a round, and an empty round far less.
constexpr uint32_t kRoundsPerSubmit = 16;

constexpr uint64_t kGenerateWorkgroups =
    interop::kWaveOffset + offsetof(interop::Wave, generateWorkgroups);
constexpr uint64_t kShadeWorkgroups =
    interop::kWaveOffset + offsetof(interop::Wave, shadeWorkgroups);
constexpr uint64_t kSequelWorkgroups =
    interop::kWaveOffset + offsetof(interop::Wave, sequelWorkgroups);

// A round ends with most lanes idle while the longest rays finish, so on a GPU it should be large.
// Each of the two sets of planes may take a 64th of its memory, up to 1 GiB. A CPU likes its cache.
uint32_t slotsSuiting(const gpu::Adapter& adapter, uint32_t slotBytes) {
    constexpr uint64_t kFewest = 1u << 14;
    constexpr uint64_t kMost = uint64_t{65535} * interop::kSlotWorkgroup;
    const uint64_t bytes = std::min(adapter.info.memoryBytes / 64, uint64_t{1} << 30);
    return static_cast<uint32_t>(adapter.isSoftware()
                                     ? kFewest
                                     : std::clamp(bytes / slotBytes / 1024 * 1024, kFewest, kMost));
}

}  // namespace

Wavefront::Wavefront(gpu::Queue& queue, KernelCache& cache, const gpu::Buffer& uniforms)
    : queue_(queue),
      cache_(cache),
      uniforms_(uniforms),
      waveOnHost_(queue.device(), sizeof(interop::Wave), "paths in flight", gpu::Memory::Host) {}

Wavefront::Kernels Wavefront::kernelsFor(const KernelKind& kind) const {
    using namespace interop;
    const Features ofGeneration = kHasCutOuts | kHasPanes | kShadowsPassGlass | kHasEmitters |
                                  kHasUnlit | kWritesAovs | kWritesBackgrounds | kHasDistortion |
                                  kHasManyViews | kWritesRoughness | kHasSphereLights |
                                  kHasAreaLights;
    // These stages ask of the scheduler only whether it is the grid.
    const uint32_t scheduler =
        kind.shape.scheduler == pool::Scheduler::Grid ? pool::kSchedulerGrid : pool::kSchedulerPool;
    return {cache_.start(kShadeHits, constantsOf(scheduler, 0, kind.features, kind.overlay)),
            cache_.start(kGenerateRays, constantsOf(0, 0, kind.features & ofGeneration, 0)),
            cache_.start(kPlanWave, {scheduler})};
}

void Wavefront::finishCompiling() const {
    for (const auto* kernel : {&kernels_.plan, &kernels_.generate, &kernels_.shade}) kernel->get();
}

void Wavefront::recordIdle(gpu::Commands& commands) const {
    const interop::WaveArguments empty{.wave = uniforms_.address() + interop::kWaveOffset};
    commands.dispatch(kernels_.generate.get(), 1, empty);
    commands.dispatch(kernels_.shade.get(), 1, empty);
}

void Wavefront::fit(const KernelKind& kind, std::optional<uint32_t> mostSlots, bool splitsPaths,
                    uint32_t bounces) {
    // A camera ray, the bounces and a last shadow ray. Longer paths go on in further submits.
    usualRounds_ = splitsPaths ? kRoundsPerSubmit : std::min(bounces + 2, kRoundsPerSubmit);
    room_ = splitsPaths ? interop::kRoomForUsualSplits : interop::kRoomForNone;
    uint32_t lastPlane = interop::kPlaneBounceOrigin;
    if (hasAny(kind.features, interop::kHasSolids)) {
        lastPlane = hasAny(kind.features, interop::kShadowsPassGlass) ? interop::kPlaneShadowMedia
                                                                      : interop::kPlaneMedia;
    }
    if (interop::splitsLightAtGlass(kind.features)) lastPlane = interop::kPlaneTurn;
    if (kind.overlay != interop::kOverlayNone) lastPlane = interop::kPlaneTally;
    slotBytes_ = (lastPlane + 1) * sizeof(glm::uvec4);
    mostSlots_ = mostSlots.value_or(slotsSuiting(queue_.device().adapter(), slotBytes_));
}

uint32_t Wavefront::reserveSlots(uint64_t paths) {
    if (room_ != interop::kRoomForNone) paths <<= interop::kMostSplitBits;
    const uint32_t slots =
        affordable(planes_[1], queue_.device(),
                   std::min<uint64_t>((paths + 63) / 64 * 64, mostSlots_), slotBytes_);
    for (gpu::Buffer& planes : planes_) {
        reserveForPaths(planes, queue_.device(), uint64_t{slots} * slotBytes_,
                        uint64_t{mostSlots_} * slotBytes_);
    }
    return slots;
}

Wavefront::Ending Wavefront::traceRounds(const interop::Pass& pass, const Intersector& intersector,
                                         pool::Runner& runner, pool::RunStats& stats,
                                         const std::function<bool()>& keepGoing, double* shadeMs,
                                         Sequel* sequel) {
    const interop::WaveArguments arguments{pass, uniforms_.address() + interop::kWaveOffset};
    const uint32_t paths = pass.pixelCount << pass.sampleBits;
    const uint32_t slots = reserveSlots(paths);
    interop::PlanArguments plan{arguments.wave, planes_[0].address(), planes_[1].address(), slots,
                                paths};
    plan.occasion = interop::kPlanStartsPass;
    plan.room = room_;
    // Even empty rounds show in the time of a small picture.
    uint32_t rounds = paths <= slots ? usualRounds_ : kRoundsPerSubmit;
    const bool takesSequel = sequel != nullptr && paths <= slots && shadeMs == nullptr;
    if (takesSequel) plan.sequelWorkgroups = sequel->workgroups;
    const bool startsAllAtOnce = paths <= slots && room_ == interop::kRoomForNone;

    const auto planAndTrace = [&](gpu::Commands& commands) {
        commands.dispatch(kernels_.plan.get(), 1, plan);
        commands.barrier();
        if (plan.occasion == interop::kPlanStartsPass || !startsAllAtOnce) {
            commands.dispatch(kernels_.generate.get(), {uniforms_, kGenerateWorkgroups}, arguments);
            commands.barrier();
        }
        intersector.recordWave(commands, arguments);
        commands.barrier();
        plan.occasion = interop::kPlanFollowsDispatch;
    };
    const auto shade = [&](gpu::Commands& commands) {
        commands.dispatch(kernels_.shade.get(), {uniforms_, kShadeWorkgroups}, arguments);
        commands.barrier();
    };
    const auto shadeAndReport = [&](gpu::Commands& commands) {
        shade(commands);
        commands.dispatch(kernels_.plan.get(), 1, plan);
        commands.barrier();
        commands.copy(uniforms_, waveOnHost_,
                      {.srcOffset = interop::kWaveOffset, .size = sizeof(interop::Wave)});
    };
    const auto record = [&](gpu::Commands& commands, const pool::Dispatch& largest) {
        plan.largest = largest.job;
        plan.workgroups = largest.workgroups;
        planAndTrace(commands);
        if (shadeMs) return;
        for (uint32_t round = 1; round < rounds; ++round) {
            shade(commands);
            planAndTrace(commands);
        }
        shadeAndReport(commands);
        if (takesSequel) sequel->record(commands, {uniforms_, kSequelWorkgroups});
    };
    interop::Wave wave{};
    const auto outcome = [&] {
        if (shadeMs) {
            const double milliseconds = queue_.submit(shadeAndReport);
            stats.add(milliseconds);
            *shadeMs += milliseconds;
        }
        std::memcpy(&wave, waveOnHost_.mapped(), sizeof(wave));
        return pool::Outcome{wave.wasCut != 0, wave.tookItems != 0, wave.budgetLeft == 0};
    };
    do {
        runner.submitChain(record, outcome, stats);
        plan.occasion = interop::kPlanStartsSubmit;
        rounds = kRoundsPerSubmit;
        if (keepGoing && !keepGoing()) return Ending::Stopped;
    } while (wave.job.itemCount != 0);
    if (wave.overflowed != 0) return Ending::Overflowed;
    if (takesSequel) sequel->hasRun = true;
    return Ending::Done;
}

bool Wavefront::trace(const interop::Pass& pass, const Intersector& intersector,
                      pool::Runner& runner, pool::RunStats& stats,
                      const std::function<bool()>& keepGoing, double* shadeMs, Sequel* sequel) {
    Ending ending = traceRounds(pass, intersector, runner, stats, keepGoing, shadeMs, sequel);
    // Rounds that leave room for the worst are small and slow, so they are the second try.
    if (ending == Ending::Overflowed) {
        room_ = interop::kRoomForAllSplits;
        ending = traceRounds(pass, intersector, runner, stats, keepGoing, shadeMs, sequel);
    }
    return ending == Ending::Done;
}

}  // namespace raypool::render
