#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "api/live.hpp"

namespace raypool::viewer {

// The pixels of row `y` from `first` up to `end`. Rows count from the top.
struct PixelRun {
    uint32_t y;
    uint32_t first;
    uint32_t end;
};

// A line two pixels wide around all that the surfaces cover in a picture of `size`, whether or not
// something hides them. They are rasterized on the host, so a selection costs the picture neither
// a kernel nor its samples.
std::vector<PixelRun> outlineOf(std::span<const live::Surface> surfaces, const Camera& camera,
                                const glm::uvec2& size);

}  // namespace raypool::viewer
