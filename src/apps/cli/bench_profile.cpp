#include "apps/cli/bench_profile.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "interop/geometry.h"

namespace raypool::cli {
namespace {

// Of the device's time outside the film.
double shadingKernelsShare(const Retake& retake) {
    render::PathTracer& tracer = retake.tracer;
    if (!tracer.integrator().usesWavefront()) return 0;
    render::Tuning tuning = retake.tuning;
    tuning.timesShading = true;
    tracer.restart(retake.camera, retake.settings, tuning);
    tracer.addSamples(retake.samples);
    return tracer.integrator().shadeMs() / (tracer.runStats().deviceMs - tracer.accumulateMs());
}

std::array<double, 3> timeSharesOf(const Retake& retake) {
    const double apart = shadingKernelsShare(retake);
    const glm::dvec3 ticks = meanOverlay(retake, interop::kOverlayTime);
    const glm::dvec3 shares = ticks * ((1 - apart) / (ticks.x + ticks.y + ticks.z));
    return {shares.x, shares.y, shares.z + apart};
}

}  // namespace

glm::dvec3 meanOverlay(const Retake& retake, uint32_t overlay) {
    render::Tuning tuning = retake.tuning;
    tuning.overlay = overlay;
    retake.tracer.restart(retake.camera, retake.settings, tuning);
    retake.tracer.addSamples(retake.samples);
    const Image picture = retake.tracer.image();
    glm::dvec3 sum(0.0);
    for (size_t i = 0; i < picture.rgba.size(); i += 4) sum += glm::make_vec3(&picture.rgba[i]);
    return sum / (1.0 * picture.width * picture.height);
}

Profile profileOf(const gpu::Device& device, const Retake& retake, const BenchRow& row) {
    const render::PathTracer& tracer = retake.tracer;
    const RenderStats stats = tracer.stats();
    Profile profile{
        .raysPerPath = static_cast<double>(stats.rays) / static_cast<double>(stats.paths),
        .filmShare = tracer.accumulateMs() / tracer.runStats().deviceMs,
        .kernel = tracer.integrator().statistics()};

    const glm::dvec3 work = meanOverlay(retake, interop::kOverlayWork);
    const glm::dvec3 turns = meanOverlay(retake, interop::kOverlayTurns);
    const glm::dvec3 workPerTurn(1, 2, 1);
    for (int phase = 0; phase < 3; ++phase) {
        profile.lanesBusy[phase] =
            turns[phase] == 0 ? 0 : work[phase] / (workPerTurn[phase] * turns[phase]);
    }
    const double pathsPerSecond = 1000 * static_cast<double>(row.items) / row.bestMs;
    const double lanes = std::min(tracer.integrator().findings().lanes, row.shape.workgroupSize);
    for (int phase = 0; phase < 2; ++phase) {
        profile.perRay[phase] = work[phase] / profile.raysPerPath;
        profile.turnsPerSecond[phase] = pathsPerSecond * turns[phase] / lanes;
    }
    profile.fetchedBytesPerSecond =
        pathsPerSecond * (work.x * sizeof(interop::WideNode) + work.y * sizeof(interop::Triangle));
    if (device.adapter().hasShaderClock && device.adapter().hasBallots)
        profile.timeShares = timeSharesOf(retake);
    return profile;
}

}  // namespace raypool::cli
