#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Shared libraries that are loaded while the program runs, and never unloaded.
namespace raypool::platform {

// As in libNAME.so.2.
std::string libraryFileName(std::string_view name, int majorVersion);

// A bare file name is sought in the system's folders. Both give null on failure.
void* loadLibrary(const std::filesystem::path& file);
void* findSymbol(void* library, const char* name);

// Why this thread's last call of those two failed.
std::string libraryFailure();

}  // namespace raypool::platform
