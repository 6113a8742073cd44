#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>

namespace raypool::viewer {

inline constexpr std::array<std::string_view, 6> kEnvironmentExtensions{".exr", ".hdr",  ".png",
                                                                        ".jpg", ".jpeg", ".webp"};

inline std::string inLowerCase(std::string text) {
    for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return text;
}

inline std::string extensionOf(const std::filesystem::path& file) {
    return inLowerCase(file.extension());
}

inline bool isEnvironment(const std::filesystem::path& file) {
    return std::ranges::count(kEnvironmentExtensions, extensionOf(file)) > 0;
}

}  // namespace raypool::viewer
