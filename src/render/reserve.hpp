// Room for the paths in flight, which can do with far less than suits the device.
#pragma once

#include <algorithm>
#include <cstdint>

#include "gpu/buffer.hpp"
#include "gpu/memory_budget.hpp"

namespace raypool::render {

// How large `buffer` may become. Three such buffers and the film's readback share what the scene
// and other programs have left. A software device's heap says nothing of the host's memory.
inline uint64_t roomFor(const gpu::Buffer& buffer, const gpu::Device& device) {
    if (device.adapter().isSoftware()) return UINT64_MAX;
    return std::max(buffer.bytes(), (gpu::freeBytes(device) + buffer.bytes()) / 4);
}

// How many of the `wanted` items `buffer` has room for, or may get it. If it is fewer, it is a
// multiple of 4,096.
inline uint32_t affordable(const gpu::Buffer& buffer, const gpu::Device& device, uint64_t wanted,
                           uint64_t bytesEach) {
    constexpr uint64_t kStep = 4096;
    if (wanted * bytesEach > buffer.bytes())
        wanted =
            std::min(wanted, std::max(roomFor(buffer, device) / bytesEach / kStep * kStep, kStep));
    return static_cast<uint32_t>(wanted);
}

// Makes room for `bytes` of paths, and keeps nothing. A large allocation takes as long as a pass,
// so a buffer that has to grow leaps towards the `mostBytes` that it can ever need.
inline void reserveForPaths(gpu::Buffer& buffer, const gpu::Device& device, uint64_t bytes,
                            uint64_t mostBytes) {
    if (buffer.bytes() >= bytes) return;
    if (buffer.bytes() > 0)
        bytes = std::max(bytes, std::min({8 * bytes, mostBytes, roomFor(buffer, device)}));
    buffer = {};
    buffer = gpu::Buffer(device, bytes, "paths in flight");
}

}  // namespace raypool::render
