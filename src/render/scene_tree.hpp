#pragma once

#include <cstdint>
#include <future>

#include "device_bvh/builder.hpp"
#include "gpu/queue.hpp"
#include "pack/geometry.hpp"
#include "pack/lights.hpp"
#include "raypool/stats.hpp"

namespace raypool::render {

// What depends on the order of a tree's triangles.
struct SceneTree {
    device_bvh::Arrays arrays;
    gpu::Buffer lightSources;  // null if there are none
    TreeStats stats;
};

// For TreeBuilder::Auto: whether the device's tree is likely to finish the picture sooner.
bool prefersDeviceTree(const gpu::Adapter& adapter, uint64_t triangles, uint64_t expectedPaths);

// Builds a scene's tree where the options say. The host builds on other threads, which never call
// Vulkan, so the caller can use the queue meanwhile. The device is done before the constructor is.
class TreeBuild {
public:
    TreeBuild(gpu::Queue& queue, device_bvh::Builder& builder, const scene::World& world,
              pack::PlacedGeometry placed, const pack::Options& options);
    TreeBuild(const TreeBuild&) = delete;
    TreeBuild& operator=(const TreeBuild&) = delete;

    // Final, but for the arrays that SceneTree has.
    const pack::Lights& lights() const { return lights_; }
    const pack::Geometry& geometry() const { return placed_.geometry; }

    // Waits for the tree, and leaves it on the device.
    SceneTree finish() &&;

private:
    void buildOnDevice(device_bvh::Builder& builder);
    void uploadHostTree();

    gpu::Queue& queue_;
    const scene::World& world_;
    pack::PlacedGeometry placed_;
    pack::Lights lights_;
    SceneTree tree_;
    std::future<bvh::WideTree> hostTree_;  // last, so that it is waited for before the rest goes
};

}  // namespace raypool::render
