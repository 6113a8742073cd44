// Whether a device's driver traces rays, and what it asks of those who let it.
#pragma once

#include <cstdint>

#include "gpu/adapter.hpp"

namespace raypool::gpu {

// Sets hasRayQueries, hasRayPipelines and info.rayTracing.
void findRaySupport(Adapter& adapter);
void forgoRayTracing(Adapter& adapter);

// Throws a Device error unless adapter.tracesRays().
void requireRayTracing(const Adapter& adapter);

// Opens the device that `info` describes with its ray tracing as well. Null if that fails, which it
// does in containers that were given only part of NVIDIA's driver.
VkDevice openWithRayTracing(const Adapter& adapter, VkDeviceCreateInfo info);

// The first two are of pipelines.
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
