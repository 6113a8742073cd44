#include "pack/alias_table.hpp"

#include <numeric>

namespace raypool::pack {

// Vose's method (1991): each slot that is under the mean is topped up from one that is over it.
std::vector<interop::AliasSlot> buildAliasTable(std::span<const double> weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (total == 0) return {};

    std::vector<interop::AliasSlot> table(weights.size());
    std::vector<double> fill(weights.size());
    std::vector<uint32_t> under;
    std::vector<uint32_t> over;
    for (uint32_t i = 0; i < weights.size(); ++i) {
        table[i] = {1.0f, i, static_cast<float>(weights[i] / total)};
        fill[i] = weights[i] / total * static_cast<double>(weights.size());
        (fill[i] < 1 ? under : over).push_back(i);
    }
    while (!under.empty() && !over.empty()) {
        const uint32_t taker = under.back();
        const uint32_t giver = over.back();
        under.pop_back();
        table[taker].keepChance = static_cast<float>(fill[taker]);
        table[taker].fallback = giver;
        fill[giver] -= 1 - fill[taker];
        if (fill[giver] < 1) {
            over.pop_back();
            under.push_back(giver);
        }
    }
    return table;
}

}  // namespace raypool::pack
