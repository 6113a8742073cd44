#pragma once

#include <span>

#include "bvh/wide_bvh.hpp"
#include "core/bounds.hpp"

namespace raypool::bvh {

inline bool standsForBox(const Corners& corners) {
    return corners[1] == corners[2];
}

// Cuts a triangle by ascending planes across one axis, all of which pass through the inside of
// `piece`. slices[i] grows by the part of it below planes[i], and one more slice by the rest.
// The results are rounded to the nearest float, so a leaf needs `withMargin`.
void slice(const Corners& corners, const Bounds& piece, int axis, std::span<const float> planes,
           std::span<Bounds> slices);

// A box for one piece of a triangle, which a ray enters wherever the device's triangle test can
// report a hit on that piece.
Bounds withMargin(const Bounds& piece, const Corners& corners);

}  // namespace raypool::bvh
