#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "gpu/queue.hpp"
#include "pool/probe.hpp"
#include "pool/runner.hpp"
#include "raypool/stats.hpp"
#include "render/device_scene.hpp"
#include "render/film.hpp"

namespace raypool::render {

// For tests and benchmarks. None of it changes the picture.
struct Tuning {
    std::function<void(pool::Shape&)> adjustShape;
    std::optional<uint32_t> maxPassPaths;
};

// Traces paths on a Vulkan device, in passes that the work pool hands out.
class PathTracer {
public:
    PathTracer(const gpu::Device& device, const scene::World& world, Tuning tuning = {});

    // settings.environment must be set.
    void restart(const Camera& camera, const RenderSettings& settings);
    void addSamples(uint32_t count);
    Image image() const { return film_.image(); }
    RenderStats stats() const;

    const pool::RunStats& runStats() const { return runStats_; }

private:
    void prepareKernel(const Staging& staging, Scheduler scheduler);
    void tracePass(const interop::Pass& pass);

    Tuning tuning_;
    gpu::Queue queue_;
    pool::Findings findings_;
    DeviceScene scene_;
    Film film_;
    gpu::Buffer frame_;
    gpu::Buffer results_;

    std::vector<uint32_t> constants_;  // that kernel_ was made with
    std::optional<gpu::Kernel> kernel_;
    std::optional<pool::Runner> runner_;

    uint32_t pixelCount_ = 0;
    uint32_t firstSample_ = 0;
    uint32_t samples_ = 0;
    pool::RunStats runStats_;
};

}  // namespace raypool::render
