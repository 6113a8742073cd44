#include "image/channels.hpp"

#include <algorithm>

#include "image/layers.hpp"

namespace raypool::image {
namespace {

std::string_view layerOf(std::string_view name) {
    return name.substr(0, name.find('.'));
}

}  // namespace

std::string_view aovOf(const Channel& channel) {
    return layerOf(channel.name);
}

std::vector<float> interleaveAov(const Image& image, std::string_view aov) {
    std::vector<const Channel*> parts;
    for (const LayerKind& kind : kLayerKinds) {
        if (kind.aov == nullptr || layerOf(kind.channels[0]) != aov) continue;
        for (const std::string_view name : std::span(kind.channels).first(kind.components)) {
            const auto found = std::ranges::find(image.channels, name, &Channel::name);
            if (found == image.channels.end()) return {};
            parts.push_back(&*found);
        }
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
