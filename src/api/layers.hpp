#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "raypool/frames.hpp"

// What the layers of Frames are made of, and how pictures get into them.
namespace raypool::api {

using Background = std::optional<std::array<float, 3>>;

constexpr std::string_view kColorLayer = "color";
constexpr std::string_view kForegroundLayer = "foreground";  // the colour, less its background
constexpr std::string_view kTransmittanceLayer = "transmittance";

struct LayerKind {
    std::string_view name;
    uint32_t components;
    uint32_t filmView;  // a render::FilmView, and where in its four values the layer begins
    uint32_t firstComponent = 0;
    bool Aovs::*aov = nullptr;
    std::array<std::string_view, 3> channels{};  // an AOV's, in an Image
    bool isWhole = false;
};

// Those of such pictures. The transmittance comes first, since the colour may be made from it.
std::vector<const LayerKind*> layerKindsOf(const Aovs& aovs, bool hasBackground, bool isTinted);

inline size_t bytesPerPicture(const Frames& frames, uint32_t components) {
    return sizeof(float) * components * frames.width * frames.height;
}

const Layer* findLayer(const Frames& frames, std::string_view name);

// Makes `pictures` those of `frames` from `first` on, and adds the layers that it still lacks.
void storeOnHost(Frames& frames, uint32_t first, std::span<const Image> pictures,
                 const Background& background);

// The same for the renderer's pictures, which go from its device to `frames.cudaDevice`.
void storeInCuda(Frames& frames, uint32_t first, Renderer& renderer, const Aovs& aovs,
                 const Background& background);

// CUDA's number for the renderer's device. Throws Device, with the reason, if it has none.
int cudaDeviceOf(Renderer& renderer);

}  // namespace raypool::api
