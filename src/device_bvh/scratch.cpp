#include "device_bvh/scratch.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

#include "interop/build.h"

namespace raypool::device_bvh {
namespace {

// Each array's address, and its bytes.
using Group = std::vector<std::pair<uint64_t*, uint64_t>>;

// A buffer in which every group's arrays lie one after another, from its start.
gpu::Buffer shareOut(const gpu::Device& device, std::initializer_list<Group> groups) {
    uint64_t most = 0;
    for (const Group& group : groups) {
        uint64_t end = 0;
        for (const auto& [array, bytes] : group) {
            *array = end;
            end += (bytes + 255) / 256 * 256;
        }
        most = std::max(most, end);
    }
    gpu::Buffer buffer(device, most, Scratch::kContents);
    for (const Group& group : groups) {
        for (const auto& [array, bytes] : group) *array += buffer.address();
    }
    return buffer;
}

}  // namespace

Scratch::Scratch(const gpu::Device& device, uint32_t mostLeaves) {
    using namespace interop;
    const uint64_t count = std::max(mostLeaves, 1u);
    const uint64_t words = count * sizeof(uint32_t);
    tree = shareOut(device, {{{&nodes, 2 * count * sizeof(BinaryNode)},
                              {&plans, count * sizeof(CollapsePlan)},
                              {&parents, 2 * words}}});
    const Group sorting{{&sort.keys, words},
                        {&sort.values, words},
                        {&sort.spareKeys, words},
                        {&sort.spareValues, words},
                        {&sort.counts, pool::Sorter::countBytes(mostLeaves)}};
    const Group merging{{&clusters, count * sizeof(Cluster)},
                        {&survivors, count * sizeof(Cluster)},
                        {&partners, words}};
    const Group moving{
        {&moves, mostMovesFor(mostLeaves) * sizeof(Move)}, {&claims, 2 * words}, {&stamps, words}};
    const Group planning{
        {&costs, count * sizeof(CollapseCosts)}, {&ready, words}, {&readyNext, words}};
    const Group cutting{{&branches, count * sizeof(Branch)}};
    phase = shareOut(device, {sorting, merging, moving, planning, cutting});
}

}  // namespace raypool::device_bvh
