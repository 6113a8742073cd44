#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "raypool/labels.hpp"

namespace raypool::labels {

// Where an object lies at a pixel, beside what the picture shows there. The greatest counts.
enum class Cover : uint8_t {
    None,
    Hidden,  // behind that, or outside the frame
    Level,   // at about the same depth, and within rounding of a triangle's edge
    Under,   // at about the same depth, and too far inside a triangle for the ray to have missed
    Missed,  // before it, so the picture's ray passed the object by a rounding
    Shown,
};

// One object's pixels in the frame, and for one picture's size on each side of it, as in the BOP
// toolkit. It takes time only for the parts of rows that are used.
class Canvas {
public:
    explicit Canvas(const glm::ivec2& size);

    const glm::ivec2& lowest() const { return lowest_; }
    const glm::ivec2& end() const { return end_; }

    // From column `first` up to but not including `end`.
    std::span<Cover> touch(int y, int first, int end);

    // The object's pixels, which may lie outside the frame. The canvas is then clear again.
    Mask take();

private:
    struct Row {
        std::vector<Cover> covers;  // empty until it is first used
        int first = INT32_MAX;      // these two bound what was touched
        int end = INT32_MIN;
    };

    Cover at(int x, int y) const;
    bool isInside(int x, int y) const;

    glm::ivec2 lowest_;
    glm::ivec2 end_;
    std::vector<Row> rows_;
    int firstRow_ = INT32_MAX;
    int endRow_ = INT32_MIN;
};

}  // namespace raypool::labels
