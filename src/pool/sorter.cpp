#include "pool/sorter.hpp"

#include <algorithm>

#include "pool/tiles.h"
#include "raypool/error.hpp"

namespace raypool::pool {
namespace {

constexpr uint32_t kScan[] = {
#include "spirv/scan.inc"
};
constexpr uint32_t kSort[] = {
#include "spirv/sort.inc"
};

// A buffer has under 2^32 bytes, so no index of a word can wrap.
uint32_t wordsIn(const gpu::Buffer& buffer) {
    return static_cast<uint32_t>(buffer.bytes() / sizeof(uint32_t));
}

uint32_t tilesFor(uint32_t words) {
    return (words + kTileSize - 1) / kTileSize;
}

// Of all the levels of tile sums above so many words.
uint64_t sumBytes(uint32_t words) {
    const uint32_t tiles = tilesFor(words);
    return tiles > 1 ? tiles * sizeof(uint32_t) + sumBytes(tiles) : 0;
}

template <typename Arguments>
void recordStage(gpu::Commands& commands, const gpu::Kernel& kernel, uint32_t stage, uint32_t tiles,
                 Arguments arguments) {
    constexpr uint32_t kMostWorkgroups = 65535;  // the least that Vulkan promises
    arguments.stage = stage;
    for (uint32_t first = 0; first < tiles; first += kMostWorkgroups) {
        arguments.firstTile = first;
        commands.dispatch(kernel, std::min(tiles - first, kMostWorkgroups), arguments);
    }
    commands.barrierBetweenKernels();
}

}  // namespace

Sorter::Sorter(gpu::Queue& queue)
    : queue_(queue), scanKernel_(queue.device(), kScan), sortKernel_(queue.device(), kSort) {}

void Sorter::recordScan(gpu::Commands& commands, uint64_t words, uint32_t count,
                        uint64_t sums) const {
    const uint32_t tiles = tilesFor(count);
    // A lone tile has no sums, but Mesa 26.2 loads the first even so.
    const ScanArguments arguments{words, tiles > 1 ? sums : words, count};
    if (tiles > 1) {
        recordStage(commands, scanKernel_, 0, tiles, arguments);
        recordScan(commands, sums, tiles, sums + tiles * sizeof(uint32_t));
    }
    recordStage(commands, scanKernel_, 1, tiles, arguments);
}

void Sorter::scan(const gpu::Buffer& words) {
    const gpu::Buffer sums(queue_.device(), sumBytes(wordsIn(words)), "a scan's sums");
    queue_.submit([&](gpu::Commands& commands) {
        recordScan(commands, words.address(), wordsIn(words), sums.address());
    });
}

uint64_t Sorter::countBytes(uint32_t rowLength, uint32_t rows) {
    const uint64_t places = uint64_t{kSortDigits} * rows * tilesFor(rowLength);
    return places * sizeof(uint32_t) + sumBytes(static_cast<uint32_t>(places));
}

uint32_t Sorter::passesFor(uint32_t keyBits) {
    return (keyBits + 7) / 8 * 8 / kSortDigitBits;
}

void Sorter::recordPass(gpu::Commands& commands, const Job& job, uint32_t pass) const {
    SortArguments arguments{
        job.keys,   job.values,    job.spareKeys,           job.spareValues,
        job.counts, job.rowLength, tilesFor(job.rowLength), pass * kSortDigitBits};
    if (pass % 2 == 1) {
        std::swap(arguments.keys, arguments.sortedKeys);
        std::swap(arguments.values, arguments.sortedValues);
    }
    const uint32_t tiles = job.rows * arguments.tilesPerRow;
    const uint32_t places = kSortDigits * tiles;
    recordStage(commands, sortKernel_, 0, tiles, arguments);
    recordScan(commands, job.counts, places, job.counts + places * sizeof(uint32_t));
    recordStage(commands, sortKernel_, 1, tiles, arguments);
}

void Sorter::sortRows(const gpu::Buffer& keys, const gpu::Buffer& values, uint32_t rowLength,
                      uint32_t keyBits) {
    const uint32_t count = wordsIn(keys);
    if (wordsIn(values) != count || (rowLength == 0 ? count : count % rowLength) != 0) {
        throw Error(ErrorCode::InvalidArgument,
                    "a sort's keys and values must be the same whole number of rows");
    }
    if (keyBits > 32) throw Error(ErrorCode::InvalidArgument, "a sort's keys have at most 32 bits");
    if (count == 0 || rowLength == 1) return;

    const gpu::Device& device = queue_.device();
    const uint32_t rows = count / rowLength;
    const gpu::Buffer spareKeys(device, keys.bytes(), "a sort's keys");
    const gpu::Buffer spareValues(device, values.bytes(), "a sort's values");
    const gpu::Buffer counts(device, countBytes(rowLength, rows), "a sort's counts");
    const Job job{keys.address(),
                  values.address(),
                  spareKeys.address(),
                  spareValues.address(),
                  counts.address(),
                  rowLength,
                  rows};
    for (uint32_t pass = 0; pass < passesFor(keyBits); ++pass)
        queue_.submit([&](gpu::Commands& commands) { recordPass(commands, job, pass); });
}

}  // namespace raypool::pool
