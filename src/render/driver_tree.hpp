#pragma once

#include <optional>

#include "gpu/ray_trees.hpp"
#include "interop/driver.h"
#include "render/device_scene.hpp"

namespace raypool::render {

// A scene in the driver's own trees. Instance i is placement i.
class DriverTree {
public:
    // It reads the scene back from the device, so that the host need keep nothing for it. Throws a
    // Device error if there are no ray-tracing pipelines.
    DriverTree(gpu::Queue& queue, const DeviceScene& scene);

    VkAccelerationStructureKHR top() const { return trees_->top(); }
    const interop::DriverNames& names() const { return names_; }

private:
    gpu::Buffer triangles_;
    gpu::Buffer firstOfPart_;
    interop::DriverNames names_{};
    std::optional<gpu::RayTrees> trees_;
};

}  // namespace raypool::render
