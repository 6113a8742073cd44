#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

#include "raypool/image.hpp"

namespace raypool::image {

// Finite, non-negative light to a display's linear light in [0, 1].
glm::vec3 applyToneCurve(ToneCurve curve, const glm::vec3& light);

// Exposed, tone-mapped 8-bit sRGB with straight alpha, four bytes a pixel.
std::vector<uint8_t> toDisplayBytes(const Image& image, const DisplaySettings& display);

// An opaque image, composited in linear light.
Image overBackground(Image image, const std::array<float, 3>& colour);

}  // namespace raypool::image
