#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace raypool::image {

// `rgba` is four bytes a pixel, rows from the top.
std::vector<uint8_t> encodePng(std::span<const uint8_t> rgba, uint32_t width, uint32_t height);

}  // namespace raypool::image
