#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "scene/material.hpp"

namespace raypool::scene {

// Says in constant time whether a rectangle of a texture has texels whose alpha passes a level. It
// works on blocks of texels, and errs toward "some".
class CoverageMap {
public:
    enum class Covered { None, Some, All };

    // A texel counts if its alpha, from 0 to 1, is above 0 and at least `leastAlpha`.
    CoverageMap(const Bitmap& bitmap, float leastAlpha);

    // Of the texels that filtering reads between these coordinates of `texture`.
    Covered within(const Texture& texture, const glm::dvec2& lo, const glm::dvec2& hi) const;

private:
    // Of the blocks from `first` up to but not including `end`.
    uint32_t countBlocks(const glm::uvec2& first, const glm::uvec2& end) const;

    glm::uvec2 texels_;
    glm::uvec2 blockSize_;
    glm::uvec2 blocks_;
    std::vector<uint32_t> sums_;  // a summed-area table (Crow 1984), with a row and a column of 0
};

}  // namespace raypool::scene
