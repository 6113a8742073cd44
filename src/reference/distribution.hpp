#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include "reference/random.hpp"

namespace raypool::reference {

// Draws an index in proportion to its weight, by searching the weights' running sum.
class Distribution {
public:
    Distribution() = default;

    // No weight is negative.
    explicit Distribution(std::vector<double> weights) : sums_(std::move(weights)) {
        std::partial_sum(sums_.begin(), sums_.end(), sums_.begin());
    }

    double total() const { return sums_.empty() ? 0 : sums_.back(); }

    // Needs total() > 0.
    size_t sample(Random& random) const {
        const double target = random.uniform() * total();
        return std::upper_bound(sums_.begin(), sums_.end() - 1, target) - sums_.begin();
    }

    // Needs total() > 0.
    double chance(size_t index) const {
        return (sums_[index] - (index > 0 ? sums_[index - 1] : 0)) / total();
    }

private:
    std::vector<double> sums_;
};

}  // namespace raypool::reference
