#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

namespace raypool::viewer {

// Chooses how coarse the first frame of a new view must be to fit a budget of time. A picture at
// level n has about 2^-n of the pixels.
class Resolution {
public:
    explicit Resolution(double budgetSeconds) : budgetSeconds_(budgetSeconds) {}

    uint32_t level() const { return level_; }

    // One sample a pixel at level() took this long.
    void report(double seconds);

    static glm::uvec2 sizeAt(uint32_t level, const glm::uvec2& full);

    static constexpr uint32_t kCoarsest = 12;

private:
    double budgetSeconds_;
    uint32_t level_ = 8;  // coarse until it has been timed
};

}  // namespace raypool::viewer
