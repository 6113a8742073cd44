#pragma once

#include <optional>
#include <vector>

#include "gpu/acceleration_structures.hpp"
#include "interop/driver.h"
#include "render/device_scene.hpp"

namespace raypool::render {

// A scene in the driver's own BVHs.
class DriverBvh {
public:
    // It reads the triangles back from the device, so that the host need keep none for it. Throws a
    // Device error if there are no ray-tracing pipelines.
    DriverBvh(gpu::Queue& queue, const DeviceScene& scene, uint32_t trianglesPerBlas);

    VkAccelerationStructureKHR top() const { return structures_->top(); }
    const interop::DriverNames& names() const { return names_; }

private:
    std::vector<gpu::Buffer> tables_;
    interop::DriverNames names_{};
    std::optional<gpu::AccelerationStructures> structures_;
};

}  // namespace raypool::render
