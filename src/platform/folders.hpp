#pragma once

#include <filesystem>
#include <vector>

// Each is empty if the system cannot tell.
namespace raypool::platform {

// Where the running program's own file is, with links followed.
std::filesystem::path programFolder();

// Where the file with raypool's own code is: the program, the shared library or a Python module.
std::filesystem::path moduleFolder();

// Where loadLibrary seeks a bare file name, in order.
std::vector<std::filesystem::path> libraryFolders();

// Where this user's programs keep what they can make again.
std::filesystem::path cacheFolder();

// Where they keep what they remember from run to run, such as recent files.
std::filesystem::path stateFolder();

}  // namespace raypool::platform
