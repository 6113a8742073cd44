#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace raypool {

// Throws InvalidInput, as "PATH: the system's reason".
std::vector<uint8_t> readFile(const std::filesystem::path& path);
std::string readText(const std::filesystem::path& path);

// Throws CannotWrite if writeFileAtomically could not put a file at `path`. Changes no file.
void checkWritable(const std::filesystem::path& path);

// Whether `path` is a pipe, a device or an open stream. Throws as checkWritable does.
bool isStream(const std::filesystem::path& path);

// Whether writing to `path` would take the place of any bytes. Throws likewise.
bool wouldReplaceData(const std::filesystem::path& path);

// With symbolic links followed, even to a file that is not there yet. Throws likewise.
std::filesystem::path destinationOf(const std::filesystem::path& path);

// Readers see the earlier file or the whole new one, whatever fails. A pipe, a device or an open
// stream such as /dev/stdout is added to instead. Throws CannotWrite.
void writeFileAtomically(const std::filesystem::path& path, std::span<const uint8_t> bytes);
void writeFileAtomically(const std::filesystem::path& path, std::string_view text);

// The same, but fails if `path` exists, even if it has only just appeared.
void writeNewFile(const std::filesystem::path& path, std::span<const uint8_t> bytes);

// With its parents. Throws CannotWrite.
void makeFolder(const std::filesystem::path& path);

[[noreturn]] void throwCannotWrite(const std::filesystem::path& path,
                                   const std::system_error& cause);

}  // namespace raypool
