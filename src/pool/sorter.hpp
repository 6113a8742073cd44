#pragma once

#include <cstdint>
#include <vector>

#include "gpu/queue.hpp"

namespace raypool::pool {

// Prefix sums and sorts of 32-bit words on the device, in place.
class Sorter {
public:
    explicit Sorter(gpu::Queue& queue);

    // Replaces each word with the sum of those before it, modulo 2^32.
    void scan(const gpu::Buffer& words);

    // Orders each row of `rowLength` pairs by the lowest `keyBits` of its keys, rounded up to whole
    // bytes. Equal keys keep their order. The buffers must hold the same whole number of rows.
    void sortRows(const gpu::Buffer& keys, const gpu::Buffer& values, uint32_t rowLength,
                  uint32_t keyBits = 32);

private:
    // Each holds the tile sums of the one before it, the first those of `words`.
    std::vector<gpu::Buffer> makeLevels(const gpu::Buffer& words) const;
    void recordScan(gpu::Commands& commands, const gpu::Buffer& words,
                    std::span<const gpu::Buffer> levels) const;

    gpu::Queue& queue_;
    gpu::Kernel scanKernel_;
    gpu::Kernel sortKernel_;
};

}  // namespace raypool::pool
