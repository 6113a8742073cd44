#pragma once

#include <optional>

#include "gpu/acceleration_structures.hpp"
#include "interop/driver.h"
#include "render/device_scene.hpp"

namespace raypool::render {

// The driver builds a BVH in one submit, so a larger mesh gets several.
constexpr uint32_t kTrianglesPerDriverBvh = 1u << 22;

// A scene in the driver's own BVHs.
class DriverBvh {
public:
    // It reads the scene back from the device, so that the host need keep nothing for it. Throws a
    // Device error if there are no ray-tracing pipelines.
    DriverBvh(gpu::Queue& queue, const DeviceScene& scene, uint32_t trianglesPerBvh);

    VkAccelerationStructureKHR top() const { return bvhs_->top(); }
    const interop::DriverNames& names() const { return names_; }

private:
    gpu::Buffer triangles_;
    gpu::Buffer firstOfPart_;
    gpu::Buffer laterPlacements_;
    interop::DriverNames names_{};
    std::optional<gpu::AccelerationStructures> bvhs_;
};

}  // namespace raypool::render
