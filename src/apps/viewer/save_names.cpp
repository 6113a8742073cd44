#include "apps/viewer/save_names.hpp"

#include <fmt/core.h>

namespace raypool::viewer {

std::filesystem::path SaveNames::next(const std::filesystem::path& prefix,
                                      std::string_view extension) {
    const auto named = [&](std::string_view end) {
        return fmt::format("{}-{:03}{}", prefix.string(), taken_, end);
    };
    const auto exists = [&](std::string_view end) {
        std::error_code unreadable;  // the write will say why
        return std::filesystem::exists(std::filesystem::symlink_status(named(end), unreadable));
    };
    do {
        ++taken_;
    } while (exists(".png") || exists(".exr") || exists(".toml"));
    return named(extension);
}

}  // namespace raypool::viewer
