#include "image/channels.hpp"

#include <algorithm>
#include <array>

namespace raypool::image {
namespace {

constexpr std::array<std::string_view, 22> kAovChannels{
    "basecolor.R", "basecolor.G", "basecolor.B", "normal.X",   "normal.Y",   "normal.Z",
    "depth.Z",     "id.object",   "id.material", "guides.R",   "guides.G",   "guides.B",
    "guides.X",    "guides.Y",    "guides.Z",    "position.X", "position.Y", "position.Z",
    "roughness.Y", "metallic.Y",  "flow.X",      "flow.Y",
};

std::string_view layerOf(std::string_view name) {
    return name.substr(0, name.find('.'));
}

}  // namespace

std::string_view aovOf(const Channel& channel) {
    return layerOf(channel.name);
}

std::vector<float> interleaveAov(const Image& image, std::string_view aov) {
    std::vector<const Channel*> parts;
    for (const std::string_view name : kAovChannels) {
        if (layerOf(name) != aov) continue;
        const auto found = std::ranges::find(image.channels, name, &Channel::name);
        if (found == image.channels.end()) return {};
        parts.push_back(&*found);
    }
    const size_t pixels = size_t{image.width} * image.height;
    std::vector<float> values;
    values.reserve(pixels * parts.size());
    for (size_t i = 0; i < pixels; ++i) {
        for (const Channel* part : parts) values.push_back(part->values[i]);
    }
    return values;
}

}  // namespace raypool::image
