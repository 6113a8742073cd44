#include <algorithm>
#include <cmath>
#include <memory>

#include "api/checks.hpp"
#include "core/limits.hpp"
#include "raypool/settings.hpp"
#include "scene/studio.hpp"

namespace raypool {
namespace {

// Lossy compression leaves negative texels, and a sun can overflow a half float. An infinite value
// becomes the map's brightest finite one, which keeps the sun; NaN and negative ones become 0.
void repairTexels(Image& map) {
    float brightest = 0;
    for (size_t i = 0; i < map.rgba.size(); ++i) {
        if (i % 4 != 3 && std::isfinite(map.rgba[i])) brightest = std::max(brightest, map.rgba[i]);
    }
    brightest = std::min(brightest, static_cast<float>(limits::kRadiance));
    for (size_t i = 0; i < map.rgba.size(); ++i) {
        float& value = map.rgba[i];
        value = value > 0 ? std::min(value, brightest) : 0;
        if (i % 4 == 3) value = 1;
    }
}

}  // namespace

Environment loadEnvironment(const std::filesystem::path& path) {
    auto map = std::make_shared<Image>(readImage(path));
    map->channels.clear();
    repairTexels(*map);
    return map;
}

Environment uniformEnvironment(float red, float green, float blue) {
    auto map = std::make_shared<Image>(Image{1, 1, {red, green, blue, 1}});
    api::checkEnvironment(*map);
    return map;
}

Environment studioEnvironment() {
    static const Environment studio = std::make_shared<Image>(scene::paintStudio());
    return studio;
}

}  // namespace raypool
