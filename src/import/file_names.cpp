#include "import/file_names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <optional>

#include "core/letters.hpp"
#include "core/limits.hpp"

namespace raypool::importer {
namespace {

namespace fs = std::filesystem;

// The name as Windows and macOS compare it. Nothing, if it is not UTF-8.
std::optional<std::string> caseless(std::string_view name) {
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                     &mapped, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
    if (size < 0) return std::nullopt;
    return std::string(mapped, mapped + size);
}

}  // namespace

bool isUtf8(std::string_view name) {
    return caseless(name).has_value();
}

std::string folded(const fs::path& name) {
    return caseless(name.string()).value_or(lowerCase(name.string()));
}

bool isUrl(std::string_view name) {
    const size_t scheme = name.find("://");
    return scheme != std::string_view::npos && scheme > 1;
}

std::vector<fs::path> stepsOf(std::string_view name) {
    if (name.size() > limits::kNameBytes || name.find('\0') != std::string_view::npos) return {};
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    const fs::path path(slashed);
    std::vector<fs::path> steps(path.begin(), path.end());
    std::erase(steps, ".");
    return steps;
}

std::vector<std::string> respellingsOf(const fs::path& name) {
    constexpr std::array kExtensions{".png",  ".jpg", ".jpeg", ".tga", ".bmp",
                                     ".webp", ".tif", ".tiff", ".exr"};
    std::vector<std::string> stems{name.stem().string()};
    for (const auto& [from, to] : {std::pair{' ', '_'}, {'_', ' '}}) {
        std::string stem = stems.front();
        std::ranges::replace(stem, from, to);
        if (stem != stems.front()) stems.push_back(stem);
    }
    std::vector<std::string> names;
    for (const std::string& stem : stems) {
        names.push_back(stem + name.extension().string());
        for (const char* extension : kExtensions) names.push_back(stem + extension);
    }
    return names;
}

}  // namespace raypool::importer
