#include "platform/folders.hpp"

#include <dlfcn.h>
#include <link.h>

#include <cstdlib>
#include <system_error>

namespace raypool::platform {
namespace {

link_map* ownModule() {
    static const char anchor = 0;
    Dl_info info{};
    void* module = nullptr;
    ::dladdr1(&anchor, &info, &module, RTLD_DL_LINKMAP);
    return static_cast<link_map*>(module);
}

std::filesystem::path userFolder(const char* variable, const char* belowHome) {
    if (const char* named = std::getenv(variable); named && *named) return named;
    const char* home = std::getenv("HOME");
    return home && *home ? std::filesystem::path(home) / belowHome : std::filesystem::path();
}

}  // namespace

std::filesystem::path programFolder() {
    std::error_code absent;
    return std::filesystem::read_symlink("/proc/self/exe", absent).parent_path();
}

std::filesystem::path moduleFolder() {
    const link_map* module = ownModule();
    if (module == nullptr || *module->l_name == 0) return programFolder();
    std::error_code absent;
    return std::filesystem::canonical(module->l_name, absent).parent_path();
}

std::vector<std::filesystem::path> libraryFolders() {
    link_map* module = ownModule();  // which glibc takes as a handle
    Dl_serinfo sizes{};
    if (module == nullptr || ::dlinfo(module, RTLD_DI_SERINFOSIZE, &sizes) != 0) return {};
    // The list and its names run on past the end of the struct.
    std::vector<Dl_serinfo> list(sizes.dls_size / sizeof(sizes) + 1, sizes);
    if (::dlinfo(module, RTLD_DI_SERINFO, list.data()) != 0) return {};
    const Dl_serpath* entries = list[0].dls_serpath;
    std::vector<std::filesystem::path> folders(sizes.dls_cnt);
    for (size_t i = 0; i < folders.size(); ++i) folders[i] = entries[i].dls_name;
    return folders;
}

std::filesystem::path cacheFolder() {
    return userFolder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path stateFolder() {
    return userFolder("XDG_STATE_HOME", ".local/state");
}

}  // namespace raypool::platform
