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

template <typename Number>
struct Rows {
    std::vector<Number> numbers;
    size_t columns = 0;  // 0 for a flat list
};

// These two are for floats and uint32_ts, and reading for doubles too. It gives all of an array of
// 32-bit or 64-bit numbers in C's order, and throws InvalidInput with the path.
template <typename Number>
std::string encodeNpy(std::span<const Number> values, size_t columns);
template <typename Number>
Rows<Number> readNpy(const std::filesystem::path& path);

}  // namespace raypool::image
