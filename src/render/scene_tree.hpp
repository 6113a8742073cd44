#pragma once

#include <cstdint>

#include "device_bvh/builder.hpp"
#include "gpu/queue.hpp"
#include "pack/geometry.hpp"
#include "pack/lights.hpp"
#include "raypool/stats.hpp"

namespace raypool::render {

// A scene with its tree. The lights come with it, because they refer to its triangles.
struct SceneTree {
    device_bvh::Arrays arrays;
    pack::Geometry geometry;  // if the device built the tree, its triangles are in another order
    pack::Lights lights;
    TreeStats stats;
};

// For TreeBuilder::Auto: whether the device's tree is likely to finish the picture sooner.
bool prefersDeviceTree(const gpu::Adapter& adapter, uint64_t triangles, uint64_t expectedPaths);

// Builds the tree where the options say, and leaves it on the device.
SceneTree buildSceneTree(gpu::Queue& queue, const scene::World& world, pack::PlacedGeometry placed,
                         const pack::Options& options);

}  // namespace raypool::render
