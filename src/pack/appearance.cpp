#include "pack/appearance.hpp"

#include <cmath>
#include <glm/gtc/matrix_access.hpp>

namespace raypool::pack {
namespace {

static_assert(static_cast<uint32_t>(scene::Wrap::Repeat) == interop::kWrapRepeat &&
              static_cast<uint32_t>(scene::Wrap::Clamp) == interop::kWrapClamp &&
              static_cast<uint32_t>(scene::Wrap::Mirror) == interop::kWrapMirror);

interop::Texture packTexture(const scene::Texture& texture, const scene::Bitmap& bitmap,
                             uint64_t texels) {
    return {
        .uFromUv = glm::row(texture.textureFromUv, 0),
        .flags = (texture.nearest ? interop::kTextureNearest : 0) |
                 (bitmap.bytesPerChannel == 2 ? interop::kTexture16Bit : 0) |
                 (texture.uvSet == 1 ? interop::kTextureSecondUvs : 0),
        .vFromUv = glm::row(texture.textureFromUv, 1),
        .wraps = static_cast<uint32_t>(texture.wrapU) | static_cast<uint32_t>(texture.wrapV) << 16,
        .size = {bitmap.width, bitmap.height},
        .texels = {static_cast<uint32_t>(texels), texels >> 32},
    };
}

uint32_t materialFlags(const scene::Material& material) {
    return (material.alphaMode == scene::AlphaMode::Mask ? interop::kMaterialMasked : 0) |
           (material.alphaMode == scene::AlphaMode::Blend ? interop::kMaterialBlended : 0) |
           (material.emitsFromBack ? interop::kMaterialEmitsFromBack : 0) |
           (material.unlit ? interop::kMaterialUnlit : 0) |
           (material.solid && !material.unlit ? interop::kMaterialSolid : 0) |
           (material.isPane() ? interop::kMaterialPane : 0);
}

interop::Layers layerFactors(const scene::Material& m) {
    return {
        .specularColor = m.specularColor,
        .specular = m.specular,
        .ior = m.ior,
        .transmission = m.transmission,
        .absorption = m.absorption,
        .dispersion = m.dispersion,
        .diffuseTransmissionColor = m.diffuseTransmissionColor,
        .diffuseTransmission = m.diffuseTransmission,
        .sheenColor = m.sheenColor,
        .sheenRoughness = m.sheenRoughness,
        .clearcoat = m.clearcoat,
        .clearcoatRoughness = m.clearcoatRoughness,
        .clearcoatNormalScale = m.clearcoatNormalScale,
        .anisotropy = m.anisotropy,
        .anisotropyAxis = {std::cos(m.anisotropyRotation), std::sin(m.anisotropyRotation)},
        .iridescence = m.iridescence,
        .iridescenceIor = m.iridescenceIor,
        .thinnestFilmNm = m.thinnestFilmNm,
        .thickestFilmNm = m.thickestFilmNm,
    };
}

}  // namespace

Appearance packAppearance(const scene::World& world, std::span<const uint64_t> texels) {
    Appearance packed;
    packed.materials.reserve(world.materials.size());
    packed.layers.reserve(world.materials.size());
    const auto add = [&](const std::optional<scene::Texture>& texture) {
        if (!texture) return interop::kNoTexture;
        packed.textures.push_back(
            packTexture(*texture, *world.bitmaps[texture->bitmap], texels[texture->bitmap]));
        return static_cast<uint32_t>(packed.textures.size() - 1);
    };
    for (const scene::Material& material : world.materials) {
        packed.materials.push_back({
            .baseColor = material.baseColor,
            .emission = material.emits() ? material.emission : glm::vec3(0.0f),
            .flags = materialFlags(material),
            .metallic = material.metallic,
            .roughness = material.roughness,
            .normalScale = material.normalScale,
            .alphaCutoff = material.alphaCutoff,
            .baseColorTexture = add(material.baseColorTexture),
            .metallicRoughnessTexture = add(material.metallicRoughnessTexture),
            .normalTexture = add(material.normalTexture),
            .emissionTexture = add(material.emissionTexture),
        });
        if (material.baseColorTexture && material.alphaMode != scene::AlphaMode::Opaque) {
            packed.textures[packed.materials.back().baseColorTexture].flags |=
                interop::kTextureWeightedByAlpha;
        }
        interop::Layers& layers = packed.layers.emplace_back(layerFactors(material));
        layers.firstTexture = static_cast<uint32_t>(packed.textures.size());
        for (uint32_t slot = 0; slot < kLayerTextureSlots.size(); ++slot) {
            if (add(material.*kLayerTextureSlots[slot]) != interop::kNoTexture)
                layers.textureBits |= 1u << slot;
        }
    }
    return packed;
}

}  // namespace raypool::pack
