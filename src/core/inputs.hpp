#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/error.hpp"

// Looks at a user's file before all of it is read. Text is UTF-8, and is never converted.
namespace raypool {

// Input past a stated limit. Readers that survive a damaged file must let this one through.
struct PastLimit : Error {
    explicit PastLimit(const std::string& message) : Error(ErrorCode::InvalidInput, message) {}
};

constexpr size_t kStartBytes = size_t{1} << 16;

inline std::string_view asText(std::span<const uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// The first kStartBytes of a file, or all of a shorter one. Throws as readFile does.
std::vector<uint8_t> readStart(const std::filesystem::path& path);

// What a file that begins so is, as in "an FBX file"; empty if that is not known.
std::string_view kindOfFile(std::string_view start);

// The next three throw InvalidInput with the reason; the caller adds the name.

// Throws PastLimit. `kind` is as in "a config file".
void checkFileSize(const std::filesystem::path& path, uint64_t limit, std::string_view kind);

// Refuses what a failed download leaves in a file's place: a Git LFS pointer or a web page.
void refusePlaceholder(std::string_view start);

// Also refuses UTF-16 and binary data, but not the zeros with which some programs pad the end.
void refuseAllButText(std::string_view text);

// A small file of text that a user names, with those checks. Errors begin with the path.
std::string readUsersText(const std::filesystem::path& path, uint64_t limit, std::string_view kind);

// A path from such a file. Backslashes separate folders, unless a file has that very name.
std::filesystem::path pathAsMeant(const std::filesystem::path& folder, std::string_view written);

}  // namespace raypool
