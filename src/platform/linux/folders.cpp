#include "platform/folders.hpp"

#include <cstdlib>
#include <system_error>

namespace raypool::platform {

std::filesystem::path programFolder() {
    std::error_code absent;
    return std::filesystem::read_symlink("/proc/self/exe", absent).parent_path();
}

std::filesystem::path cacheFolder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache) return cache;
    const char* home = std::getenv("HOME");
    return home && *home ? std::filesystem::path(home) / ".cache" : std::filesystem::path();
}

}  // namespace raypool::platform
