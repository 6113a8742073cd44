#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The ways in which a scene may spell a file's name.
namespace raypool::importer {

bool isUtf8(std::string_view name);
bool isUrl(std::string_view name);

// The same for names that differ only in letter case or in the encoding of accents.
std::string folded(const std::filesystem::path& name);

// The parts between slashes or backslashes. None, if no file can have that name.
std::vector<std::filesystem::path> stepsOf(std::string_view name);

// What converters and download sites make of an image's name, the likeliest first.
std::vector<std::string> respellingsOf(const std::filesystem::path& name);

}  // namespace raypool::importer
