#pragma once

#include <cstdint>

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

    // The same sort, for a caller who has the room already and records its own submits.
    struct Job {
        uint64_t keys;  // these five are addresses
        uint64_t values;
        uint64_t spareKeys;
        uint64_t spareValues;
        uint64_t counts;  // of countBytes
        uint32_t rowLength;
        uint32_t rows = 1;
    };
    static uint64_t countBytes(uint32_t rowLength, uint32_t rows = 1);
    // Always even, which leaves the pairs where they began.
    static uint32_t passesFor(uint32_t keyBits);
    void recordPass(gpu::Commands& commands, const Job& job, uint32_t pass) const;

private:
    // `sums` has room for the words' tile sums, then for the tile sums of those, and so on.
    void recordScan(gpu::Commands& commands, uint64_t words, uint32_t count, uint64_t sums) const;

    gpu::Queue& queue_;
    gpu::Kernel scanKernel_;
    gpu::Kernel sortKernel_;
};

}  // namespace raypool::pool
