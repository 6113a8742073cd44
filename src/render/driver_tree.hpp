#pragma once

#include <optional>

#include "gpu/ray_trees.hpp"
#include "interop/driver.h"
#include "render/device_scene.hpp"

namespace raypool::render {

// The driver builds a tree in one submit, so a larger mesh gets several.
constexpr uint32_t kTrianglesPerDriverTree = 1u << 22;

// A scene in the driver's own trees.
class DriverTree {
public:
    // It reads the scene back from the device, so that the host need keep nothing for it. Throws a
    // Device error if there are no ray-tracing pipelines.
    DriverTree(gpu::Queue& queue, const DeviceScene& scene, uint32_t trianglesPerTree);

    VkAccelerationStructureKHR top() const { return trees_->top(); }
    const interop::DriverNames& names() const { return names_; }

private:
    gpu::Buffer triangles_;
    gpu::Buffer firstOfPart_;
    gpu::Buffer laterPlacements_;
    interop::DriverNames names_{};
    std::optional<gpu::RayTrees> trees_;
};

}  // namespace raypool::render
