#pragma once

#include <array>

#include "pool/probe.hpp"
#include "render/device_soup.hpp"
#include "render/intersector.hpp"
#include "render/kernel_cache.hpp"

namespace raypool::render {

// Auto is the one that suits the device.
Scheduler schedulerFor(const gpu::Adapter& adapter, Scheduler asked);
pool::Scheduler poolScheduler(Scheduler scheduler);

// A compute kernel that the work pool feeds. It is raypool's own traversal in intersect_rays.comp
// or, with kTracedByDriver, ray queries in driver/query_rays.comp. Where shading is cheap, the
// former can have the other stages compiled in and trace whole paths: trace_paths.comp.
class ComputeIntersector final : public Intersector {
public:
    // If there is a `trace`, whole paths record their batches for it.
    ComputeIntersector(gpu::Queue& queue, KernelCache& cache, const gpu::Buffer& uniforms,
                       pool::Trace* const& trace);

    // For the next `prepare`. Null will do if only recordIdle follows.
    void setFirstBlas(const DeviceSoup* blas) { firstBlas_ = blas; }

    pool::Shape shapeFor(Scheduler scheduler, const Tuning& tuning) override;
    void startCompiling(const KernelKind& kind) override { kernelFor(kind); }
    void prepare(const KernelKind& kind) override;
    void recordIdle(gpu::Commands& commands) const override;
    void recordWave(gpu::Commands& commands, const interop::WaveArguments& given) const override;

    // For whole paths: the pool's items in a pass, and one dispatch of them.
    static uint64_t itemsOf(const interop::Pass& pass);
    void recordPaths(gpu::Commands& commands, const interop::Pass& pass,
                     const pool::Dispatch& dispatch) const;

    const pool::Findings& findings() const { return findings_; }
    const gpu::Kernel& kernel() const { return kernel_.get(); }

private:
    bool readsTexels(const KernelKind& kind) const;
    void bindTexels();
    gpu::Spirv codeFor(const KernelKind& kind) const;
    KernelCache::Pending kernelFor(const KernelKind& kind) const;

    const gpu::Device& device_;
    KernelCache& cache_;
    const gpu::Buffer& uniforms_;
    pool::Trace* const& trace_;
    pool::Findings findings_;
    KernelCache::Pending kernel_;
    const DeviceSoup* firstBlas_ = nullptr;
    std::array<gpu::Owned<VkBufferView>, 2> texels_;  // of its nodes and its triangles
    bool isWavefront_ = false;
};

}  // namespace raypool::render
