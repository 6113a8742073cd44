#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "scene/material.hpp"

namespace raypool::pack {

// A summed-area table (Crow 1984) of an emission map, over cells of one or more texels.
class BrightnessTable {
public:
    explicit BrightnessTable(const scene::Bitmap& bitmap);

    struct Region {
        double mean = 0;      // roughly, from 0 to 1; 0 only if all that is read there is black
        double contrast = 1;  // the mean square over the square of the mean
        double cells = 0;     // that its longer side spans
    };

    // All that `texture` can read between two corners, in the texture's coordinates.
    Region over(const scene::Texture& texture, const glm::dvec2& lo, const glm::dvec2& hi) const;

private:
    struct Sums {
        uint64_t values = 0;  // whole numbers, so that a black region's is exactly 0
        double squares = 0;
    };

    glm::uvec2 texels_;
    glm::uvec2 texelsPerCell_;
    glm::uvec2 cells_;
    std::vector<Sums> sums_;  // of all cells above and to the left, in rows of cells_.x + 1
};

}  // namespace raypool::pack
