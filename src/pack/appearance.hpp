#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "interop/material.h"
#include "scene/world.hpp"

namespace raypool::pack {

// In the order of interop/material.h.
constexpr std::array<std::optional<scene::Texture> scene::Material::*, interop::kLayerTextures>
    kLayerTextureSlots{
        &scene::Material::specularColorTexture,   &scene::Material::diffuseTransmissionColorTexture,
        &scene::Material::sheenColorTexture,      &scene::Material::specularTexture,
        &scene::Material::transmissionTexture,    &scene::Material::diffuseTransmissionTexture,
        &scene::Material::clearcoatTexture,       &scene::Material::clearcoatRoughnessTexture,
        &scene::Material::clearcoatNormalTexture, &scene::Material::sheenRoughnessTexture,
        &scene::Material::anisotropyTexture,      &scene::Material::iridescenceTexture,
        &scene::Material::filmThicknessTexture,
    };

// The scene's own arrays of interop::Appearance.
struct Appearance {
    std::vector<interop::Material> materials;
    std::vector<interop::Layers> layers;
    std::vector<interop::Texture> textures;
};

// `texels` has the device's address of each bitmap.
Appearance packAppearance(const scene::World& world, std::span<const uint64_t> texels);

}  // namespace raypool::pack
