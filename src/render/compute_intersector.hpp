#pragma once

#include "pool/probe.hpp"
#include "render/intersector.hpp"
#include "render/kernel_cache.hpp"

namespace raypool::render {

pool::Scheduler poolScheduler(Scheduler scheduler);

// raypool's own traversal, fed by the work pool: kernels/intersect_rays.comp and trace_paths.comp.
class ComputeIntersector final : public Intersector {
public:
    // If there is a `trace`, whole paths record their batches for it.
    ComputeIntersector(gpu::Queue& queue, KernelCache& cache, const gpu::Buffer& uniforms,
                       pool::Trace* const& trace);

    pool::Shape shapeFor(Scheduler scheduler, const Tuning& tuning) override;
    void prepare(const KernelKind& kind) override;
    void recordIdle(gpu::Commands& commands) const override;
    void recordWave(gpu::Commands& commands, const interop::WaveArguments& given) const override;
    uint64_t itemsOf(const interop::Pass& pass) const override;
    void recordPaths(gpu::Commands& commands, const interop::Pass& pass,
                     const pool::Dispatch& dispatch) const override;

    const pool::Findings& findings() const { return findings_; }
    const gpu::Kernel& kernel() const { return kernel_.get(); }

private:
    gpu::Spirv codeFor(const KernelKind& kind) const;

    const gpu::Device& device_;
    KernelCache& cache_;
    const gpu::Buffer& uniforms_;
    pool::Trace* const& trace_;
    pool::Findings findings_;
    KernelCache::Pending kernel_;
    bool isWavefront_ = false;
};

}  // namespace raypool::render
