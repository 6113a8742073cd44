#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/image.hpp"

namespace raypool::image {

// One of the image's AOVs as a NumPy file: height x width, then its channels if it has several.
// Ids are uint32, and the others float32.
std::string encodeNpy(const Image& image, std::string_view aov);

// These two are for floats and uint32_ts. Reading gives all of an array of 32-bit or 64-bit numbers
// in C's order, and throws InvalidInput with the path.
template <typename Number>
std::string encodeNpy(std::span<const Number> values, size_t columns);
template <typename Number>
std::vector<Number> readNpy(const std::filesystem::path& path);

}  // namespace raypool::image
