#pragma once

#include <cstdint>

#include "raypool/image.hpp"

namespace raypool::image {

// Throws PastLimit for a size past the limits. Readers call it before they allocate.
void checkStoredSize(int64_t width, int64_t height);

// Throws unless a caller's image is within the limits and has as many values as its size says.
void checkPixels(const Image& image);

// The sRGB transfer function (IEC 61966-2-1) and its inverse, on [0, 1].
float srgbFromLinear(float linear);
float linearFromSrgb(float encoded);

}  // namespace raypool::image
