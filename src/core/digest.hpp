#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

// XXH3 hashes. They notice change and damage, and are no defence against forgery.
namespace raypool {

uint64_t hashOf(std::string_view bytes);

// Sixteen hexadecimal digits.
std::string digestOf(std::string_view bytes);

// Of the files' contents in order, whatever their names. A file that cannot be read counts too.
std::string digestOfFiles(std::span<const std::filesystem::path> files);

}  // namespace raypool
