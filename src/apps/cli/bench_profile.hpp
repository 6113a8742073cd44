#pragma once

#include "apps/cli/bench.hpp"
#include "render/path_tracer.hpp"

namespace raypool::cli {

// A picture that `tracer` has just been timed on, to be taken again in ways that count its work.
struct Retake {
    render::PathTracer& tracer;
    const Camera& camera;
    const RenderSettings& settings;
    const render::Tuning& tuning;
    uint32_t samples;
};

// Of each of the overlay's channels.
glm::dvec3 meanOverlay(const Retake& retake, uint32_t overlay);

// All but the times to build and to compile.
Profile profileOf(const gpu::Device& device, const Retake& retake, const BenchRow& row);

}  // namespace raypool::cli
