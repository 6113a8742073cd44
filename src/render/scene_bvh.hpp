#pragma once

#include <cstdint>
#include <future>

#include "device_bvh/builder.hpp"
#include "gpu/queue.hpp"
#include "pack/geometry.hpp"
#include "pack/lights.hpp"
#include "raypool/stats.hpp"

namespace raypool::render {

// What depends on the order of a BVH's triangles.
struct SceneBvh {
    device_bvh::Arrays arrays;
    gpu::Buffer lightSources;  // null if there are none
    TreeStats stats;
};

// For TreeBuilder::Auto: whether the device's BVH is likely to finish the picture sooner.
bool prefersDeviceBvh(const gpu::Adapter& adapter, uint64_t triangles, uint64_t expectedPaths);

// Builds a scene's BVH where the options say. The host builds on other threads, which never call
// Vulkan, so the caller can use the queue meanwhile. The device is done before the constructor is.
class BvhBuild {
public:
    BvhBuild(gpu::Queue& queue, device_bvh::Builder& builder, const scene::World& world,
             pack::PlacedGeometry placed, const pack::Options& options);
    BvhBuild(const BvhBuild&) = delete;
    BvhBuild& operator=(const BvhBuild&) = delete;

    // Final, but for the arrays that SceneBvh has.
    const pack::Lights& lights() const { return lights_; }
    const pack::Geometry& geometry() const { return placed_.geometry; }

    // Waits for the BVH, and leaves it on the device.
    SceneBvh finish() &&;

private:
    void buildOnDevice(device_bvh::Builder& builder);
    void uploadHostBvh();

    gpu::Queue& queue_;
    const scene::World& world_;
    pack::PlacedGeometry placed_;
    pack::Lights lights_;
    SceneBvh bvh_;
    std::future<bvh::WideBvh> hostBvh_;  // last, so that it is waited for before the rest goes
};

}  // namespace raypool::render
