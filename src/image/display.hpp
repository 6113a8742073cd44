#pragma once

#include <cstdint>
#include <vector>

#include "interop/tone_mapping.h"
#include "raypool/image.hpp"

namespace raypool::image {

interop::ToneMapping toneMappingOf(const DisplaySettings& display);

// Exposed, tone-mapped 8-bit sRGB with straight alpha, four bytes a pixel.
std::vector<uint8_t> toDisplayBytes(const Image& image, const DisplaySettings& display);

// An opaque image, composited in linear light.
Image overBackground(Image image, const std::array<float, 3>& colour);

}  // namespace raypool::image
