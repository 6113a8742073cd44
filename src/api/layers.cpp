#include "api/layers.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "api/renderer_state.hpp"
#include "core/limits.hpp"
#include "core/workers.hpp"
#include "image/display.hpp"
#include "image/pixels.hpp"
#include "image/png.hpp"
#include "raypool/error.hpp"

namespace raypool {
namespace api {
namespace {

using image::kColorLayer;
using image::kForegroundLayer;
using image::kLayerKinds;
using image::kTransmittanceLayer;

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

void storePicture(const Frames& frames, size_t index, const LayerKind& kind, const Image& picture) {
    const Layer& layer = *findLayer(frames, kind.name);
    auto* floats = valuesOfPicture<float>(frames, layer, index);
    if (kind.isWhole) {
        interleaveChannels(picture, kind, valuesOfPicture<uint32_t>(frames, layer, index));
    } else if (kind.aov != nullptr) {
        interleaveChannels(picture, kind, floats);
    } else {
        std::ranges::copy(kind.name == kTransmittanceLayer ? picture.transmittance : picture.rgba,
                          floats);
    }
}

// Returns those whose values come from the picture as they are.
std::vector<const LayerKind*> addLayers(Frames& frames, const Aovs& aovs,
                                        const Background& background, bool mayBeTinted) {
    auto kinds = image::layerKindsOf(aovs, background.has_value(), mayBeTinted);
    for (const LayerKind* kind : kinds) {
        if (findLayer(frames, kind->name) != nullptr) continue;
        const size_t bytes = bytesPerPicture(frames, kind->components) * frames.count;
        frames.layers.push_back(
            {std::string(kind->name), kind->components, kind->isWhole, allocateOnHost(bytes)});
        // Not every picture need have one.
        if (kind->name == kTransmittanceLayer)
            std::memset(frames.layers.back().values.get(), 0, bytes);
    }
    if (background) std::erase_if(kinds, [](auto* kind) { return kind->name == kColorLayer; });
    return kinds;
}

std::span<const float> floatsOf(const Frames& frames, const Layer& layer, size_t index) {
    return {valuesOfPicture<const float>(frames, layer, index),
            size_t{layer.components} * frames.width * frames.height};
}

// With no AOVs.
Image foregroundOf(const Frames& frames, const Layer& color, size_t index) {
    const std::span rgba = floatsOf(frames, color, index);
    Image picture{frames.width, frames.height, {rgba.begin(), rgba.end()}};
    if (const Layer* layer = findLayer(frames, kTransmittanceLayer)) {
        const std::span shares = floatsOf(frames, *layer, index);
        if (image::hasTint(shares)) picture.transmittance.assign(shares.begin(), shares.end());
    }
    return picture;
}

void addBackground(const Frames& frames, uint32_t first, size_t count,
                   const Background& background) {
    if (!background) return;
    forEachInParallel(count, [&](size_t i) {
        Image picture = foregroundOf(frames, *findLayer(frames, kForegroundLayer), first + i);
        std::ranges::copy(
            image::overBackground(std::move(picture), *background).rgba,
            valuesOfPicture<float>(frames, *findLayer(frames, kColorLayer), first + i));
    });
}

void storePictures(Frames& frames, uint32_t first, std::span<const Image> pictures,
                   const Background& background) {
    const bool isTinted =
        std::ranges::any_of(pictures, [](const Image& one) { return !one.transmittance.empty(); });
    const auto kinds = addLayers(frames, aovsIn(pictures.front()), background, isTinted);
    forEachInParallel(pictures.size(), [&](size_t i) {
        for (const LayerKind* kind : kinds) storePicture(frames, first + i, *kind, pictures[i]);
    });
    addBackground(frames, first, pictures.size(), background);
}

}  // namespace

const Layer* findLayer(const Frames& frames, std::string_view name) {
    const auto found = std::ranges::find(frames.layers, name, &Layer::name);
    return found == frames.layers.end() ? nullptr : &*found;
}

void storeOnHost(Frames& frames, uint32_t first, Renderer& renderer, const Aovs& aovs,
                 const Background& background) {
    if (!renderer.state().onDevice)
        return storePictures(frames, first, renderer.images(), background);
    const render::Film& film = renderer.state().finishedTracer().film();
    std::vector<render::Destination> destinations;
    for (const LayerKind* kind :
         addLayers(frames, aovs, background, film.has(render::FilmView::Transmittance))) {
        destinations.push_back(
            {kind->filmView, kind->firstComponent, kind->components, kind->isWhole});
        const Layer& layer = *findLayer(frames, kind->name);
        for (uint32_t i = 0; i < film.viewCount(); ++i)
            destinations.back().pictures.push_back(
                valuesOfPicture<float>(frames, layer, first + i));
    }
    render::readInto(film, destinations);
    addBackground(frames, first, film.viewCount(), background);
}

}  // namespace api

Frames framesOf(const Rendered& rendered) {
    if (rendered.pictures.empty()) throw Error(ErrorCode::InvalidArgument, "there is no picture");
    Frames frames{.count = static_cast<uint32_t>(rendered.pictures.size()),
                  .width = rendered.pictures[0].width,
                  .height = rendered.pictures[0].height,
                  .stats = rendered.stats,
                  .display = [shown = rendered.display](const Listener&) { return shown; }};
    api::storePictures(frames, 0, rendered.pictures, rendered.display.background);
    return frames;
}

Image pictureOf(const Frames& frames, uint32_t index) {
    const Layer* color = api::findLayer(frames, image::kForegroundLayer);
    if (color == nullptr) color = api::findLayer(frames, image::kColorLayer);
    if (frames.cudaDevice || index >= frames.count || color == nullptr)
        throw Error(ErrorCode::InvalidArgument, "the host's memory holds no such picture");

    for (const image::LayerKind& kind : image::kLayerKinds) {
        const Layer* layer = api::findLayer(frames, kind.name);
        if (layer && (layer->components != kind.components || layer->isWhole != kind.isWhole))
            throw Error(ErrorCode::InvalidArgument, layer->name + " has another type of pixel");
    }
    Image picture = api::foregroundOf(frames, *color, index);
    for (const image::LayerKind& kind : image::kLayerKinds) {
        const Layer* layer = api::findLayer(frames, kind.name);
        if (layer == nullptr || kind.aov == nullptr) continue;
        if (kind.isWhole) {
            api::addChannelsOfLayer(picture, kind,
                                    api::valuesOfPicture<uint32_t>(frames, *layer, index));
        } else {
            api::addChannelsOfLayer(picture, kind,
                                    api::valuesOfPicture<float>(frames, *layer, index));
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
