#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "interop/film.h"
#include "raypool/settings.hpp"

// Each quantity that a picture can hold: where the film has it, and what an Image and Frames call
// it.
namespace raypool::image {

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

// Layers of one view of the film stand together. The transmittance comes first, since the colour
// may be made from it.
// clang-format off
inline constexpr auto kLayerKinds = std::to_array<LayerKind>({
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

// Those of such pictures.
inline std::vector<const LayerKind*> layerKindsOf(const Aovs& aovs, bool hasBackground,
                                                  bool mayBeTinted) {
    std::vector<const LayerKind*> kinds;
    for (const LayerKind& kind : kLayerKinds) {
        if (kind.aov != nullptr && !(aovs.*kind.aov)) continue;
        if (kind.name == kForegroundLayer && !hasBackground) continue;
        if (kind.name == kTransmittanceLayer && !mayBeTinted) continue;
        kinds.push_back(&kind);
    }
    return kinds;
}

// By more than rounding. An Image has a transmittance only then.
inline bool hasTint(std::span<const float> transmittance) {
    for (size_t i = 0; i < transmittance.size(); i += 3) {
        const auto [least, most] = std::ranges::minmax(transmittance.subspan(i, 3));
        if (most - least > 1e-5f) return true;
    }
    return false;
}

}  // namespace raypool::image
