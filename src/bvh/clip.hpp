#pragma once

#include "bvh/wide_tree.hpp"
#include "core/bounds.hpp"

namespace raypool::bvh {

inline bool standsForBox(const Corners& corners) {
    return corners[1] == corners[2];
}

// Either may be empty.
struct Halves {
    Bounds below;
    Bounds above;
};

// Cuts a triangle by planes across one axis.
class Clipper {
public:
    Clipper(const Corners& corners, int axis);

    // Bounds what lies within `piece` on each side of a plane that passes through its inside.
    // The results are rounded to the nearest float, so a leaf needs `withMargin`.
    Halves cut(const Bounds& piece, float plane) const;

private:
    Corners sorted_;  // along the axis
    int axis_;
};

// A box for one piece of a triangle, which a ray enters wherever the device's triangle test can
// report a hit on that piece.
Bounds withMargin(const Bounds& piece, const Corners& corners);

}  // namespace raypool::bvh
