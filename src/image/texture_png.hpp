#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace raypool::image {

// Keeps every bit. `rgba` has four or eight bytes a texel, the latter in the host's byte order.
std::string encodeTexturePng(std::span<const uint8_t> rgba, uint32_t width, uint32_t height);

}  // namespace raypool::image
