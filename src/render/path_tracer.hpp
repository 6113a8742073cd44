#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "gpu/queue.hpp"
#include "raypool/stats.hpp"
#include "render/device_scene.hpp"
#include "render/film.hpp"
#include "render/trace_kernel.hpp"

namespace raypool::render {

// For the viewer, tests and benchmarks. Only the overlay changes the picture.
struct Tuning {
    TraceKernel::AdjustShape adjustShape;
    std::optional<uint32_t> maxPassPaths;
    uint32_t overlay = interop::kOverlayNone;
};

// Traces paths on a Vulkan device, in passes that the work pool hands out.
class PathTracer {
public:
    PathTracer(const gpu::Device& device, const scene::World& world);

    // settings.environment must be set.
    void restart(const Camera& camera, const RenderSettings& settings, const Tuning& tuning = {});

    // If `keepGoing` is set, it is asked after each submit. Once it says no, this returns false and
    // the picture needs a restart.
    bool addSamples(uint32_t count, const std::function<bool()>& keepGoing = {});

    Image image() const { return film_.image(); }
    RenderStats stats() const;

    // As for TraceKernel, from the next restart on.
    void recordBatches(pool::Trace* trace) { kernel_.recordBatches(trace); }

    const Film& film() const { return film_; }
    const pool::RunStats& runStats() const { return runStats_; }

private:
    gpu::Queue queue_;
    DeviceScene scene_;
    TraceKernel kernel_;
    Film film_;
    gpu::Buffer results_;

    uint32_t maxPassPaths_ = 0;
    uint32_t pixelCount_ = 0;
    uint32_t firstSample_ = 0;
    uint32_t samples_ = 0;
    pool::RunStats runStats_;
};

}  // namespace raypool::render
