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

template <typename Arguments>
void recordStage(gpu::Commands& commands, const gpu::Kernel& kernel, uint32_t stage, uint32_t tiles,
                 Arguments arguments) {
    constexpr uint32_t kMostWorkgroups = 65535;  // the least that Vulkan promises
    arguments.stage = stage;
    for (uint32_t first = 0; first < tiles; first += kMostWorkgroups) {
        arguments.firstTile = first;
        commands.dispatch(kernel, std::min(tiles - first, kMostWorkgroups), arguments);
    }
    commands.barrier();
}

}  // namespace

Sorter::Sorter(gpu::Queue& queue)
    : queue_(queue), scanKernel_(queue.device(), kScan), sortKernel_(queue.device(), kSort) {}

std::vector<gpu::Buffer> Sorter::makeLevels(const gpu::Buffer& words) const {
    std::vector<gpu::Buffer> levels;
    for (uint32_t tiles = tilesFor(wordsIn(words)); tiles > 1; tiles = tilesFor(tiles)) {
        levels.emplace_back(queue_.device(), tiles * sizeof(uint32_t), "a scan's sums");
    }
    return levels;
}

void Sorter::recordScan(gpu::Commands& commands, const gpu::Buffer& words,
                        std::span<const gpu::Buffer> levels) const {
    // A lone tile has no sums, but Mesa 26.2 loads the first even so.
    const gpu::Buffer& tileSums = levels.empty() ? words : levels[0];
    const ScanArguments arguments{words.address(), tileSums.address(), wordsIn(words)};
    const uint32_t tiles = tilesFor(arguments.count);
    if (!levels.empty()) {
        recordStage(commands, scanKernel_, 0, tiles, arguments);
        recordScan(commands, levels[0], levels.subspan(1));
    }
    recordStage(commands, scanKernel_, 1, tiles, arguments);
}

void Sorter::scan(const gpu::Buffer& words) {
    const std::vector<gpu::Buffer> levels = makeLevels(words);
    queue_.submit([&](gpu::Commands& commands) { recordScan(commands, words, levels); });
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
    const uint32_t tiles = count / rowLength * tilesFor(rowLength);
    const gpu::Buffer spareKeys(device, keys.bytes(), "a sort's keys");
    const gpu::Buffer spareValues(device, values.bytes(), "a sort's values");
    const gpu::Buffer places(device, sizeof(uint32_t) * kSortDigits * tiles, "a sort's counts");
    const std::vector<gpu::Buffer> levels = makeLevels(places);
    SortArguments arguments{keys.address(),        values.address(), spareKeys.address(),
                            spareValues.address(), places.address(), rowLength,
                            tilesFor(rowLength)};
    // An even number of passes leaves the pairs where they began.
    for (; arguments.shift < (keyBits + 7) / 8 * 8; arguments.shift += kSortDigitBits) {
        queue_.submit([&](gpu::Commands& commands) {
            recordStage(commands, sortKernel_, 0, tiles, arguments);
            recordScan(commands, places, levels);
            recordStage(commands, sortKernel_, 1, tiles, arguments);
        });
        std::swap(arguments.keys, arguments.sortedKeys);
        std::swap(arguments.values, arguments.sortedValues);
    }
}

}  // namespace raypool::pool
