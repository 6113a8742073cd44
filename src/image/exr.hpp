#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "raypool/image.hpp"

namespace raypool::image {

bool isExr(std::span<const uint8_t> bytes);

// The data window of a colour or grey file, in any of OpenEXR's layouts and compressions.
// Throws InvalidInput with the reason; the caller adds the name.
Image readExr(const std::filesystem::path& path);

// The picture as its writer meant it, and no more: its main layer, in its display window and in
// Rec. 709. Throws as readExr does.
Image readExrPicture(const std::filesystem::path& path);
Image decodeExrPicture(std::span<const uint8_t> bytes);

// RGBA, any transmittance and the further channels as 32-bit floats, compressed without loss.
std::vector<uint8_t> encodeExr(const Image& image);

}  // namespace raypool::image
