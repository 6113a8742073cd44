#pragma once

#include <algorithm>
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

    // Whether a picture that is unfinished after so long is better given up for a coarser one. A
    // new scene or setting can cost a thousand times the last, and would hold the view still.
    bool isHopeless(double seconds) const {
        return level_ < kCoarsest && seconds > 1.5 * budgetSeconds_;
    }
    void coarsen(uint32_t levels) { level_ = std::min(level_ + levels, kCoarsest); }

    static glm::uvec2 sizeAt(uint32_t level, const glm::uvec2& full);

    static constexpr uint32_t kCoarsest = 12;

private:
    double budgetSeconds_;
    uint32_t level_ = 8;  // coarse until it has been timed
};

}  // namespace raypool::viewer
