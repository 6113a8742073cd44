#include "api/aovs.hpp"

#include <algorithm>

#include "image/channels.hpp"

namespace raypool::api {

std::vector<std::string_view> namesOf(const Aovs& aovs) {
    std::vector<std::string_view> names;
    if (aovs.baseColor) names.emplace_back("basecolor");
    if (aovs.normal) names.emplace_back("normal");
    if (aovs.depth) names.emplace_back("depth");
    if (aovs.id) names.emplace_back("id");
    return names;
}

Aovs withAovs(Aovs aovs) {
    aovs.baseColor = aovs.normal = true;
    return aovs;
}

Image denoiseKeeping(Image picture, const Aovs& wanted) {
    picture = denoise(std::move(picture));
    const std::vector<std::string_view> names = namesOf(wanted);
    std::erase_if(picture.channels, [&](const Channel& channel) {
        return std::ranges::count(names, image::aovOf(channel)) == 0;
    });
    return picture;
}

}  // namespace raypool::api
