// Whether a device has ray-tracing pipelines, and what it asks of those who use them.
#pragma once

#include <cstdint>

#include "gpu/adapter.hpp"

namespace raypool::gpu {

bool offersRayPipelines(const Adapter& adapter);

// Throws a Device error unless adapter.hasRayPipelines.
void requireRayPipelines(const Adapter& adapter);

// Opens the device that `info` describes with ray-tracing pipelines as well. Null if that fails,
// which it does in containers that were given only part of NVIDIA's driver.
VkDevice openWithRayPipelines(const Adapter& adapter, VkDeviceCreateInfo info);

struct RayLimits {
    uint32_t handleBytes;
    uint32_t recordAlignment;
    uint32_t scratchAlignment;
};

RayLimits rayLimitsOf(const Adapter& adapter);

constexpr uint64_t alignUp(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

}  // namespace raypool::gpu
