#pragma once

#include <array>
#include <optional>
#include <vector>

#include "gpu/ray_pipeline.hpp"
#include "render/intersector.hpp"
#include "render/kernel_cache.hpp"

namespace raypool::render {

// The driver's traversal on a device that has no ray queries: kernels/driver/rays.rgen. A
// ray-tracing pipeline has no workgroups, and so no work pool.
class PipelineIntersector final : public Intersector {
public:
    PipelineIntersector(gpu::Queue& queue, KernelCache& cache, const gpu::Buffer& uniforms)
        : queue_(queue), cache_(cache), uniforms_(uniforms) {}

    pool::Shape shapeFor(Scheduler scheduler, const Tuning& tuning) override;
    void prepare(const KernelKind& kind) override;
    void recordIdle(gpu::Commands& commands) const override;
    void recordWave(gpu::Commands& commands, const interop::WaveArguments& given) const override;

private:
    gpu::Queue& queue_;
    KernelCache& cache_;
    const gpu::Buffer& uniforms_;
    std::array<KernelCache::Pending, 3> sortSteps_;
    gpu::Buffer bins_;
    LaunchLayout layout_;
    std::vector<uint32_t> constants_;
    std::optional<gpu::RayPipeline> pipeline_;
};

}  // namespace raypool::render
