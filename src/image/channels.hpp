#pragma once

#include <string_view>
#include <vector>

#include "raypool/image.hpp"

namespace raypool::image {

// The AOV that a channel belongs to: "normal" for "normal.X".
std::string_view aovOf(const Channel& channel);

// The values of an AOV, pixel by pixel: in the order of RGB and XYZ, and object before material.
// Empty unless the image has all of its channels.
std::vector<float> interleaveAov(const Image& image, std::string_view aov);

}  // namespace raypool::image
