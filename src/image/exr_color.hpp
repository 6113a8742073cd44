#pragma once

#include <ImfForward.h>

#include "raypool/image.hpp"

// Turns the values that an EXR stores into the picture that its header describes.
namespace raypool::image {

// From the primaries that its colorInteropID names, or else its chromaticities give. An image that
// is in Rec. 709 already keeps its very bits.
void convertToRec709(const Imf::Header& header, Image& image);

// Crops the data window to the display window, and leaves the rest of that black and clear.
Image inDisplayWindow(const Imf::Header& header, Image data);

}  // namespace raypool::image
