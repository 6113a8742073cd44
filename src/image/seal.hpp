#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/image_files.hpp"
#include "raypool/image.hpp"

// A seal is a note in a picture's file, with a digest of the whole file. Any edit breaks it, even
// by a program that keeps attributes. It is called `raypoolSeal`, and is an EXR's attribute,
// a PNG's text, a JPEG's comment or a WebP's last chunk.
namespace raypool::image {

// As encodeImage. It leaves a draft of the seal among the image's attributes.
std::vector<uint8_t> encodeSealed(OutputFormat format, Image& image, const DisplaySettings& display,
                                  std::string_view note);

// Seals a PNG that is encoded already.
std::vector<uint8_t> sealedPng(std::vector<uint8_t> file, std::string_view note);

// The note, if the file has a seal and is as it was written.
std::optional<std::string> readSeal(const std::filesystem::path& path);

// The image of a file that has no seal, if encodeImage would give the very same bytes for it.
// Other programs filter, compress and label in their own ways.
std::optional<Image> readOwnExr(const std::filesystem::path& path);
std::optional<std::vector<uint8_t>> readOwnPng(const std::filesystem::path& path);  // RGBA

}  // namespace raypool::image
