#pragma once

#include <span>
#include <vector>

#include "interop/guiding.h"

namespace raypool::render {

// How much an error shows in each tile of a picture.
struct Worths {
    float level = 0;  // the picture's usual light, as a sum of channels; 0 if none was found
    std::vector<float> ofTiles;  // 1 at that level, and more where it is darker
};

// `tiles` are in rows of `columns`, and each has added up `paths` paths.
Worths worthsOf(std::span<const interop::TileSums> tiles, uint32_t columns, uint32_t paths);

}  // namespace raypool::render
