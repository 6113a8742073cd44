#include <memory>

#include "api/checks.hpp"
#include "image/image_files.hpp"
#include "image/texels.hpp"
#include "raypool/settings.hpp"
#include "scene/studio.hpp"

namespace raypool {

Environment loadEnvironment(const std::filesystem::path& path) {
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
    static const Environment studio = std::make_shared<Image>(scene::paintStudio());
    return studio;
}

}  // namespace raypool
