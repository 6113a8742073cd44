#include "render/kernel_code.hpp"

#include "pool/runner.hpp"

namespace raypool::render {
namespace {

constexpr uint32_t kTracePaths[] = {
#include "spirv/trace_paths.inc"
};
constexpr uint32_t kTracePathsNoBallots[] = {
#include "spirv/trace_paths_no_ballots.inc"
};
constexpr uint32_t kTracePathsTraced[] = {
#include "spirv/trace_paths_traced.inc"
};
constexpr uint32_t kTracePathsTracedNoBallots[] = {
#include "spirv/trace_paths_traced_no_ballots.inc"
};
constexpr uint32_t kTracePathsClocked[] = {
#include "spirv/trace_paths_clocked.inc"
};
constexpr uint32_t kTracePathsTimed[] = {
#include "spirv/trace_paths_timed.inc"
};
constexpr uint32_t kTraceRays[] = {
#include "spirv/trace_rays.inc"
};
constexpr uint32_t kTraceRaysNoBallots[] = {
#include "spirv/trace_rays_no_ballots.inc"
};
constexpr uint32_t kTraceRaysTimed[] = {
#include "spirv/trace_rays_timed.inc"
};
constexpr uint32_t kShadeHits[] = {
#include "spirv/shade_hits.inc"
};
constexpr uint32_t kPlanWave[] = {
#include "spirv/plan_wave.inc"
};

}  // namespace

gpu::Spirv tracePathsCode(const gpu::Device& device, bool timed, const pool::Trace* trace) {
    if (trace != nullptr && trace->clocked()) return kTracePathsClocked;
    if (trace != nullptr)
        return pool::codeFor(device, kTracePathsTraced, kTracePathsTracedNoBallots);
    return timed ? kTracePathsTimed : pool::codeFor(device, kTracePaths, kTracePathsNoBallots);
}

gpu::Spirv traceRaysCode(const gpu::Device& device, bool timed) {
    return timed ? kTraceRaysTimed : pool::codeFor(device, kTraceRays, kTraceRaysNoBallots);
}

gpu::Spirv shadeHitsCode() {
    return kShadeHits;
}

gpu::Spirv planWaveCode() {
    return kPlanWave;
}

}  // namespace raypool::render
