#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "raypool/export.hpp"

namespace raypool {

struct DeviceInfo {
    uint32_t index = 0;
    std::string name;
    std::string uuid;  // 8-4-4-4-12 hexadecimal digits; NVIDIA's match CUDA's
    std::string type;  // "discrete", "integrated", "virtual", "software" or "other"
    std::string driver;
    std::string vulkanVersion;
    uint64_t memoryBytes = 0;
    std::string problem;  // why raypool cannot use it; empty if it can
    // What its driver offers for Traversal::Driver: "queries", "pipelines" or "none".
    std::string rayTracing = "none";
};

// Every Vulkan device. Throws when there is no Vulkan loader or driver at all.
RAYPOOL_API std::vector<DeviceInfo> listDevices();

}  // namespace raypool
