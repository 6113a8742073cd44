#pragma once

#include <filesystem>

// Each is empty if the system cannot tell.
namespace raypool::platform {

// Where the running program's own file is, with links followed.
std::filesystem::path programFolder();

// Where this user's programs keep what they can make again.
std::filesystem::path cacheFolder();

}  // namespace raypool::platform
