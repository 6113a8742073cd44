#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/vulkan.hpp"
#include "raypool/device.hpp"

namespace raypool::gpu {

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
    bool isNvidia = false;
    bool hasBallots = false;      // in compute shaders
    bool hasShaderClock = false;  // one that all of the device's workgroups share
    bool hasRayPipelines = false;

    bool isSoftware() const { return info.type == "software"; }
    bool offers(std::string_view extension) const;
};

std::vector<Adapter> listAdapters();

// `adapter` with a queue family that can also draw, and present to `surface`. Throws if it has
// none.
Adapter forPresenting(Adapter adapter, VkSurfaceKHR surface);

}  // namespace raypool::gpu
