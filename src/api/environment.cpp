#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>

#include "api/checks.hpp"
#include "api/daylight.hpp"
#include "image/image_files.hpp"
#include "image/texels.hpp"
#include "raypool/error.hpp"
#include "raypool/options.hpp"
#include "raypool/settings.hpp"
#include "scene/studio.hpp"

namespace raypool {
namespace {

// The studios come first, in the order of scene::Studio.
constexpr auto kEnvironmentNames =
    std::to_array<std::string_view>({"studio", "soft", "contrast", "rim", "warm", "sky"});

// Each is painted when it is first asked for, and is then known by its address.
struct NamedEnvironments {
    std::mutex mutex;
    std::array<Environment, kEnvironmentNames.size()> maps;
};

NamedEnvironments& namedEnvironments() {
    static NamedEnvironments all;
    return all;
}

}  // namespace

Environment loadEnvironment(const std::filesystem::path& path) {
    if (std::error_code absent; !path.has_extension() && !exists(path, absent)) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("{}: there is no such file, and the built-in environments are {}",
                                path.string(), fmt::join(kEnvironmentNames, ", ")));
    }
    auto map = std::make_shared<Image>(image::readPicture(path));
    image::repairRadiance(*map);
    for (size_t i = 3; i < map->rgba.size(); i += 4) map->rgba[i] = 1;
    return map;
}

Environment uniformEnvironment(float red, float green, float blue) {
    auto map = std::make_shared<Image>(Image{1, 1, {red, green, blue, 1}});
    api::checkEnvironment(*map);
    return map;
}

Environment studioEnvironment() {
    return namedEnvironment("studio");
}

Environment skyEnvironment() {
    return namedEnvironment("sky");
}

std::span<const std::string_view> environmentNames() {
    return kEnvironmentNames;
}

Environment namedEnvironment(std::string_view name) {
    const size_t index = parseChoice(std::string(name), kEnvironmentNames);
    NamedEnvironments& all = namedEnvironments();
    const std::scoped_lock lock(all.mutex);
    if (!all.maps[index]) {
        all.maps[index] = std::make_shared<Image>(
            name == "sky" ? api::paintDefaultSky()
                          : scene::paintStudio(static_cast<scene::Studio>(index)));
    }
    return all.maps[index];
}

std::string_view environmentName(const Environment& environment) {
    NamedEnvironments& all = namedEnvironments();
    const std::scoped_lock lock(all.mutex);
    const size_t index = std::ranges::find(all.maps, environment) - all.maps.begin();
    return environment && index < all.maps.size() ? kEnvironmentNames[index] : "";
}

}  // namespace raypool
