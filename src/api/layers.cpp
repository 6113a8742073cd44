#include "api/layers.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "core/limits.hpp"
#include "core/workers.hpp"
#include "image/display.hpp"
#include "image/pixels.hpp"
#include "image/png.hpp"
#include "interop/film.h"
#include "raypool/error.hpp"

namespace raypool {
namespace api {
namespace {

// clang-format off
constexpr auto kLayerKinds = std::to_array<LayerKind>({
    {kTransmittanceLayer, 3, interop::kResolveTransmittance},
    {kColorLayer, 4, interop::kResolvePicture},
    {kForegroundLayer, 4, interop::kResolvePicture},
    {"basecolor", 3, interop::kResolveBaseColor, 0, &Aovs::baseColor,
     {"basecolor.R", "basecolor.G", "basecolor.B"}},
    {"normal", 3, interop::kResolveNormal, 0, &Aovs::normal, {"normal.X", "normal.Y", "normal.Z"}},
    {"depth", 1, interop::kResolveLabels, 0, &Aovs::depth, {"depth.Z"}},
    {"object_id", 1, interop::kResolveLabels, 1, &Aovs::id, {"id.object"}, /*isWhole=*/true},
    {"material_id", 1, interop::kResolveLabels, 2, &Aovs::id, {"id.material"}, /*isWhole=*/true},
    {"guide_albedo", 3, interop::kResolveGuideAlbedo, 0, &Aovs::guides,
     {"guides.R", "guides.G", "guides.B"}},
    {"guide_normal", 3, interop::kResolveGuideNormal, 0, &Aovs::guides,
     {"guides.X", "guides.Y", "guides.Z"}},
    {"position", 3, interop::kResolvePosition, 0, &Aovs::position,
     {"position.X", "position.Y", "position.Z"}},
    {"roughness", 1, interop::kResolveRoughness, 0, &Aovs::roughness, {"roughness.Y"}},
    {"metallic", 1, interop::kResolveRoughness, 1, &Aovs::metallic, {"metallic.Y"}},
    {"flow", 2, interop::kResolveFlow, 0, &Aovs::flow, {"flow.X", "flow.Y"}},
});
// clang-format on

// Array libraries copy what is not aligned to a line of the cache.
std::shared_ptr<void> allocateOnHost(size_t bytes) {
    static constexpr std::align_val_t kAlignment{64};
    return {::operator new(bytes, kAlignment), [](void* at) { ::operator delete(at, kAlignment); }};
}

template <typename Value>
Value* valuesOfPicture(const Frames& frames, const Layer& layer, size_t index) {
    return static_cast<Value*>(layer.values.get()) +
           index * layer.components * frames.width * frames.height;
}

const Channel* findChannel(const Image& picture, std::string_view name) {
    const auto found = std::ranges::find(picture.channels, name, &Channel::name);
    return found == picture.channels.end() ? nullptr : &*found;
}

Aovs aovsIn(const Image& picture) {
    Aovs aovs;
    for (const LayerKind& kind : kLayerKinds) {
        if (kind.aov != nullptr) aovs.*kind.aov = findChannel(picture, kind.channels[0]) != nullptr;
    }
    return aovs;
}

template <typename Value>
void interleaveChannels(const Image& picture, const LayerKind& kind, Value* to) {
    for (size_t c = 0; c < kind.components; ++c) {
        const std::vector<float>& from = findChannel(picture, kind.channels.at(c))->values;
        for (size_t i = 0; i < from.size(); ++i)
            to[i * kind.components + c] = static_cast<Value>(from[i]);
    }
}

template <typename Value>
void addChannelsOfLayer(Image& picture, const LayerKind& kind, const Value* from) {
    for (size_t c = 0; c < kind.components; ++c) {
        std::vector<float> values(size_t{picture.width} * picture.height);
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = static_cast<float>(from[i * kind.components + c]);
        picture.channels.push_back({std::string(kind.channels.at(c)), std::move(values)});
    }
}

void storePicture(const Frames& frames, size_t index, const LayerKind& kind, const Image& picture,
                  const Background& background) {
    const Layer& layer = *findLayer(frames, kind.name);
    auto* floats = valuesOfPicture<float>(frames, layer, index);
    if (kind.isWhole) {
        interleaveChannels(picture, kind, valuesOfPicture<uint32_t>(frames, layer, index));
    } else if (kind.aov != nullptr) {
        interleaveChannels(picture, kind, floats);
    } else if (kind.name == kTransmittanceLayer) {
        std::ranges::copy(picture.transmittance, floats);
    } else if (kind.name == kColorLayer && background) {
        std::ranges::copy(image::overBackground(picture, *background).rgba, floats);
    } else {
        std::ranges::copy(picture.rgba, floats);
    }
}

// By more than rounding. The layer is 0 in a picture that has no transmittance.
bool hasTint(std::span<const float> shares) {
    for (size_t i = 0; i < shares.size(); i += 3) {
        const auto [least, most] = std::ranges::minmax(shares.subspan(i, 3));
        if (most - least > 1e-5f) return true;
    }
    return false;
}

}  // namespace

std::vector<const LayerKind*> layerKindsOf(const Aovs& aovs, bool hasBackground, bool isTinted) {
    std::vector<const LayerKind*> kinds;
    for (const LayerKind& kind : kLayerKinds) {
        if (kind.aov != nullptr && !(aovs.*kind.aov)) continue;
        if (kind.name == kForegroundLayer && !hasBackground) continue;
        if (kind.name == kTransmittanceLayer && !isTinted) continue;
        kinds.push_back(&kind);
    }
    return kinds;
}

const Layer* findLayer(const Frames& frames, std::string_view name) {
    const auto found = std::ranges::find(frames.layers, name, &Layer::name);
    return found == frames.layers.end() ? nullptr : &*found;
}

void storeOnHost(Frames& frames, uint32_t first, std::span<const Image> pictures,
                 const Background& background) {
    const bool isTinted =
        std::ranges::any_of(pictures, [](const Image& one) { return !one.transmittance.empty(); });
    const auto kinds = layerKindsOf(aovsIn(pictures.front()), background.has_value(), isTinted);
    for (const LayerKind* kind : kinds) {
        if (findLayer(frames, kind->name) != nullptr) continue;
        const size_t bytes = bytesPerPicture(frames, kind->components) * frames.count;
        frames.layers.push_back(
            {std::string(kind->name), kind->components, kind->isWhole, allocateOnHost(bytes)});
        if (kind->name == kTransmittanceLayer)
            std::memset(frames.layers.back().values.get(), 0, bytes);
    }
    forEachInParallel(pictures.size(), [&](size_t i) {
        for (const LayerKind* kind : kinds)
            storePicture(frames, first + i, *kind, pictures[i], background);
    });
}

}  // namespace api

Frames framesOf(const Rendered& rendered) {
    if (rendered.pictures.empty()) throw Error(ErrorCode::InvalidArgument, "there is no picture");
    Frames frames{.count = static_cast<uint32_t>(rendered.pictures.size()),
                  .width = rendered.pictures[0].width,
                  .height = rendered.pictures[0].height,
                  .stats = rendered.stats,
                  .display = [shown = rendered.display](const Listener&) { return shown; }};
    api::storeOnHost(frames, 0, rendered.pictures, rendered.display.background);
    return frames;
}

Image pictureOf(const Frames& frames, uint32_t index) {
    const Layer* color = api::findLayer(frames, api::kForegroundLayer);
    if (color == nullptr) color = api::findLayer(frames, api::kColorLayer);
    if (frames.cudaDevice || index >= frames.count || color == nullptr)
        throw Error(ErrorCode::InvalidArgument, "the host's memory holds no such picture");

    Image picture{frames.width, frames.height};
    const size_t pixels = size_t{frames.width} * frames.height;
    for (const api::LayerKind& kind : api::kLayerKinds) {
        const Layer* layer = api::findLayer(frames, kind.name);
        if (layer == nullptr) continue;
        if (layer->components != kind.components || layer->isWhole != kind.isWhole)
            throw Error(ErrorCode::InvalidArgument, layer->name + " has another type of pixel");
        const std::span floats(api::valuesOfPicture<const float>(frames, *layer, index),
                               pixels * kind.components);
        if (kind.isWhole) {
            api::addChannelsOfLayer(picture, kind,
                                    api::valuesOfPicture<uint32_t>(frames, *layer, index));
        } else if (kind.aov != nullptr) {
            api::addChannelsOfLayer(picture, kind, floats.data());
        } else if (layer == color) {
            picture.rgba.assign(floats.begin(), floats.end());
        } else if (kind.name == api::kTransmittanceLayer && api::hasTint(floats)) {
            picture.transmittance.assign(floats.begin(), floats.end());
        }
    }
    return picture;
}

std::vector<uint8_t> displayBytesOf(const Image& picture, const DisplaySettings& display) {
    image::checkPixels(picture);
    return image::toDisplayBytes(picture, display);
}

std::vector<uint8_t> pngOf(std::span<const uint8_t> rgba, uint32_t width, uint32_t height) {
    const uint64_t pixels = uint64_t{width} * height;
    if (pixels == 0 || pixels > limits::kImagePixels || rgba.size() != 4 * pixels)
        throw Error(ErrorCode::InvalidArgument, "rgba must have four bytes for each pixel");
    return image::encodePng(rgba, width, height);
}

}  // namespace raypool
