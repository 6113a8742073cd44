#pragma once

#include "bvh/collapse.hpp"

namespace raypool::bvh {

// Moves each child to a slot whose octant it lies towards, so that the order which a ray's signs
// give is close to near-to-far (as in Ylitie, Karras and Laine 2017, section 3.2, but judged pair
// by pair). Leaves are tested before any inner child whatever their slots, so they take the slots
// left over.
Branch assignOctants(const Branch& branch);

}  // namespace raypool::bvh
