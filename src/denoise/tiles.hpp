#pragma once

#include <cstdint>
#include <vector>

#include "denoise/network.hpp"

namespace raypool::denoiser {

// Covers `views` pictures with tiles of at most `mostPixels` each, or with the smallest that can be
// made. Small pictures share a tile. Large ones get tiles that overlap by as much as the network
// sees, so the result is the same however they are cut.
std::vector<interop::DenoiseTile> planTiles(const glm::uvec2& size, uint32_t views,
                                            uint32_t mostPixels);

}  // namespace raypool::denoiser
