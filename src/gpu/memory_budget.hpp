#pragma once

#include <cstdint>

#include "gpu/device.hpp"

namespace raypool::gpu {

// How much more of the device's memory this process can expect to get now. With
// VK_EXT_memory_budget, that allows for what other programs hold.
uint64_t freeBytes(const Device& device);

}  // namespace raypool::gpu
