#pragma once

#include <string>
#include <string_view>

#include "raypool/image.hpp"

namespace raypool::image {

// One of the image's AOVs as a NumPy file: height x width, then its channels if it has several.
// Ids are uint32, and the others float32.
std::string encodeNpy(const Image& image, std::string_view aov);

}  // namespace raypool::image
