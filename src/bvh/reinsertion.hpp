#pragma once

#include <cstdint>

#include "bvh/linked_bvh.hpp"

namespace raypool::bvh {

// Moves subtrees to wherever they add the least surface area (Meister and Bittner 2018, "Parallel
// reinsertion for bounding volume hierarchy optimization"). The height stays within `maxHeight`.
void reinsertSubtrees(LinkedBvh& tree, uint32_t maxHeight);

}  // namespace raypool::bvh
