#pragma once

#include "image/decode.hpp"
#include "raypool/image.hpp"

// Makes images of floats fit to light or to paint a scene.
namespace raypool::image {

// Lossy compression leaves negative texels, and a sun can overflow a half float. An infinite value
// becomes the image's brightest finite one, which keeps the sun; NaN and negative ones become 0.
// Alpha stays as it is.
void repairRadiance(Image& image);

// A linear texture of 16 bits, with straight alpha.
Decoded textureOf(Image image);

}  // namespace raypool::image
