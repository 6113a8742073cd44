#include "pack/cumulative_table.hpp"

#include <cmath>
#include <numeric>

namespace raypool::pack {

double fillCumulativeTable(std::span<const double> weights,
                           std::span<interop::CumulativeSlot> table) {
    constexpr uint64_t kDraws = interop::kCumulativeDraws;
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const size_t size = table.size();
    double sum = 0;
    uint32_t start = 0;
    size_t range = 0;
    for (uint32_t i = 0; i < size; ++i) {
        sum += weights[i];
        const auto end = static_cast<uint32_t>(total > 0 ? std::llround(sum / total * kDraws) : 0);
        table[i].start = start;
        table[i].probability = static_cast<float>(end - start) / static_cast<float>(kDraws);
        while (range < size && (range * kDraws + size - 1) / size < end) table[range++].guide = i;
        start = end;
    }
    return total;
}

}  // namespace raypool::pack
