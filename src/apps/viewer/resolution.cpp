#include "apps/viewer/resolution.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace raypool::viewer {
namespace {

// A finer level must fit this share of the budget, or noise in the timings would make it flicker.
constexpr double kMargin = 0.8;

}  // namespace

void Resolution::report(double seconds) {
    const double load = std::max(seconds / budgetSeconds_, 1e-6);
    const double steps =
        load > 1 ? std::ceil(std::log2(load)) : std::min(std::ceil(std::log2(load / kMargin)), 0.0);
    level_ = static_cast<uint32_t>(std::clamp<double>(level_ + steps, 0, kCoarsest));
}

glm::uvec2 Resolution::sizeAt(uint32_t level, const glm::uvec2& full) {
    return glm::max(glm::round(glm::dvec2(full) * std::exp2(-0.5 * level)), 1.0);
}

}  // namespace raypool::viewer
