#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "gpu/ray_pipeline.hpp"
#include "render/driver_bvh.hpp"
#include "render/intersector.hpp"

namespace raypool::render {

// The Vulkan driver's traversal, through a ray-tracing pipeline: kernels/driver.
class DriverIntersector final : public Intersector {
public:
    DriverIntersector(gpu::Queue& queue, const gpu::Buffer& uniforms)
        : queue_(queue), uniforms_(uniforms) {}

    // Builds the driver's BVHs, unless they are of this very scene. It must precede `prepare`.
    // Throws a Device error if the device has no ray-tracing pipelines.
    interop::DriverNames follow(const DeviceScene& scene, const Tuning& tuning);

    pool::Shape shapeFor(Scheduler scheduler, const Tuning& tuning) override;
    void prepare(const KernelKind& kind) override;
    void recordIdle(gpu::Commands& commands) const override;
    void recordWave(gpu::Commands& commands, const interop::WaveArguments& given) const override;
    uint64_t itemsOf(const interop::Pass& pass) const override;
    void recordPaths(gpu::Commands& commands, const interop::Pass& pass,
                     const pool::Dispatch& dispatch) const override;

private:
    gpu::Queue& queue_;
    const gpu::Buffer& uniforms_;
    std::optional<DriverBvh> bvh_;
    uint64_t builtAfter_ = 0;  // so many updates of the scene
    LaunchLayout layout_;
    std::pair<bool, std::vector<uint32_t>> compiledFor_;  // a wavefront or not, and the constants
    std::optional<gpu::RayPipeline> pipeline_;
};

}  // namespace raypool::render
