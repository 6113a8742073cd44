#pragma once

#include <span>
#include <vector>

#include "interop/driver.h"
#include "render/blas_cache.hpp"
#include "render/device_table.hpp"

namespace raypool::render {

// Keeps the driver's BVHs in step with a scene whose BLASes were made with Options::forDriver.
class DriverBvh {
public:
    explicit DriverBvh(gpu::Heap& heap) : heap_(heap) {}

    struct Scene {
        const pack::Layout& layout;
        std::span<Blas* const> blases;
        std::span<const interop::Instance> instances;  // empty if the layout is flat
        std::span<const interop::Part> parts;
        bool hasMoved;  // any instance, or the layout is new
    };

    // Builds the BLASes that are new or have other triangles opaque, and refits those that were
    // posed. If there were any, or the scene has moved, it builds the TLAS again.
    interop::DriverScene update(const Scene& scene);

    void dropTlas() { tlas_ = {}; }
    uint64_t bytes() const { return bytes_; }

private:
    bool updateBlases(const Scene& scene);
    void buildTlas(const Scene& scene);

    gpu::Heap& heap_;
    DeviceTable<VkAccelerationStructureInstanceKHR> instances_{heap_, "the driver's instances"};
    DeviceTable<uint32_t> firstOfRun_{heap_, "the driver's instances"};
    gpu::AccelerationStructure tlas_;
    uint64_t bytes_ = 0;
};

}  // namespace raypool::render
