#include "platform/libraries.hpp"

#include <dlfcn.h>

namespace raypool::platform {

std::string libraryFileName(std::string_view name, int majorVersion) {
    return std::string("lib").append(name).append(".so.").append(std::to_string(majorVersion));
}

void* loadLibrary(const std::filesystem::path& file) {
    return ::dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
}

void* findSymbol(void* library, const char* name) {
    return ::dlsym(library, name);
}

std::string libraryFailure() {
    const char* reason = ::dlerror();
    return reason != nullptr ? reason : "";
}

}  // namespace raypool::platform
