#pragma once

#include <algorithm>
#include <cstdint>

#include "gpu/buffer.hpp"

namespace raypool::render {

// Makes room for `bytes` of paths, and keeps nothing. A large allocation takes as long as a pass,
// so a buffer that has to grow leaps towards the `mostBytes` that it can ever need.
inline void reserveForPaths(gpu::Buffer& buffer, const gpu::Device& device, uint64_t bytes,
                            uint64_t mostBytes) {
    if (buffer.bytes() >= bytes) return;
    if (buffer.bytes() > 0) bytes = std::min(8 * bytes, mostBytes);
    buffer = {};
    buffer = gpu::Buffer(device, bytes, "paths in flight");
}

}  // namespace raypool::render
