#pragma once

#include <span>

#include "interop/lights.h"

namespace raypool::pack {

// Makes `table` yield each index in proportion to its weight, and returns the weights' sum.
// If that is zero, no slot has a chance.
double fillCumulativeTable(std::span<const double> weights,
                           std::span<interop::CumulativeSlot> table);

}  // namespace raypool::pack
