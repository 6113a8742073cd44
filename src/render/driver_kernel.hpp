#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "gpu/ray_pipeline.hpp"
#include "interop/frame.h"
#include "pool/runner.hpp"
#include "render/driver_bvh.hpp"

namespace raypool::render {

// How a pass's paths, in which a pixel's samples are neighbours, are dealt to a launch's lanes.
// It does not change the picture.
struct LaunchLayout {
    uint32_t pathsPerLane = 8;
    // So many lanes take turns at one run of paths. With 1, a lane stays on its pixel; with a
    // subgroup's size, all of a subgroup's lanes start on the same pixel.
    uint32_t spread = 32;
    uint32_t columns = 0;  // of a launch, rounded up to whole tiles; 0 makes it one row

    static LaunchLayout suiting(const gpu::Adapter& adapter);
};

// kernels/driver, compiled for one kind of picture: TraceKernel's peer, on the driver's traversal.
class DriverKernel {
public:
    // Builds the driver's BVHs. Throws a Device error if it has no ray-tracing pipelines.
    DriverKernel(gpu::Queue& queue, const DeviceScene& scene, uint32_t trianglesPerBvh);

    // The pipeline is compiled again only if it has to change.
    void prepare(const interop::Frame& frame, uint32_t features, const LaunchLayout& layout);

    // Fills pass.results. The rest is as for pool::Runner::run.
    bool trace(const interop::Pass& pass, pool::RunStats& stats,
               const std::function<bool()>& keepGoing);

private:
    gpu::Queue& queue_;
    gpu::Buffer frame_;
    DriverBvh bvh_;
    LaunchLayout layout_;
    std::vector<uint32_t> constants_;  // that pipeline_ was made with
    std::optional<gpu::RayPipeline> pipeline_;
    std::optional<pool::Runner> runner_;
};

}  // namespace raypool::render
