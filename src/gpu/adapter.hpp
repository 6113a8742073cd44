#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/vulkan.hpp"
#include "raypool/device.hpp"

namespace raypool::gpu {

constexpr uint32_t kAmd = 0x1002;
constexpr uint32_t kIntel = 0x8086;
constexpr uint32_t kNvidia = 0x10de;

// What a physical device offers.
struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    DeviceInfo info;
    VkPhysicalDeviceLimits limits{};
    std::vector<std::string> extensions;
    uint64_t maxBufferBytes = 0;
    uint64_t busAddress = 0;  // orders devices as the PCI bus does; 0 where unknown
    uint32_t queueFamily = 0;
    uint32_t timestampBits = 0;
    uint32_t vendorId = 0;
    uint32_t heap = 0;            // that buffers should lie in; info.memoryBytes is its size
    bool hasSlowLoads = false;    // from addresses; see withWideAccesses
    bool hasBallots = false;      // in compute shaders
    bool hasShaderClock = false;  // one that all of the device's workgroups share
    bool hasRayPipelines = false;
    bool hasRayQueries = false;
    bool tracesThroughCuda = false;  // its driver starts CUDA to open it with ray tracing

    bool tracesRays() const { return hasRayPipelines || hasRayQueries; }
    // A driver that only emulates them offers no ray queries, or runs on the CPU.
    bool hasRayCores() const { return hasRayQueries && !isSoftware(); }
    bool isSoftware() const { return info.type == "software"; }
    bool offers(std::string_view extension) const;
    bool canExport() const { return offers(VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME); }
};

std::vector<Adapter> listAdapters();

// As in DeviceInfo.
std::string formatUuid(std::span<const uint8_t, VK_UUID_SIZE> bytes);

// `adapter` with a queue family that can also draw, and present to `surface`. Throws if it has
// none.
Adapter forPresenting(Adapter adapter, VkSurfaceKHR surface);

}  // namespace raypool::gpu
