#pragma once

#include <span>
#include <vector>

#include "interop/lights.h"

namespace raypool::pack {

// Yields each index in proportion to its weight. Empty if all weights are zero.
std::vector<interop::AliasSlot> buildAliasTable(std::span<const double> weights);

}  // namespace raypool::pack
