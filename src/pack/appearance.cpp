#include "pack/appearance.hpp"

#include <cmath>
#include <cstring>
#include <glm/gtc/matrix_access.hpp>

#include "raypool/error.hpp"

namespace raypool::pack {
namespace {

static_assert(static_cast<uint32_t>(scene::Wrap::Repeat) == interop::kWrapRepeat &&
              static_cast<uint32_t>(scene::Wrap::Clamp) == interop::kWrapClamp &&
              static_cast<uint32_t>(scene::Wrap::Mirror) == interop::kWrapMirror);

constexpr uint64_t kMaxTexelWords = uint64_t{1} << 30;

// Returns where each bitmap starts.
std::vector<uint32_t> packTexels(const std::vector<scene::Shared<scene::Bitmap>>& bitmaps,
                                 std::vector<uint32_t>& texels) {
    std::vector<uint32_t> firstWords;
    uint64_t words = 0;
    for (const auto& bitmap : bitmaps) {
        firstWords.push_back(static_cast<uint32_t>(words));
        words += bitmap->rgba.size() / 4;
    }
    if (words >= kMaxTexelWords) {
        throw Error(ErrorCode::OutOfMemory, "the scene's textures need more than 4 GiB, decoded");
    }
    texels.resize(words);
    for (size_t i = 0; i < bitmaps.size(); ++i) {
        std::memcpy(&texels[firstWords[i]], bitmaps[i]->rgba.data(), bitmaps[i]->rgba.size());
    }
    return firstWords;
}

interop::Texture packTexture(const scene::Texture& texture, const scene::Bitmap& bitmap,
                             uint32_t firstWord) {
    return {
        .uFromUv = glm::row(texture.textureFromUv, 0),
        .firstWord = firstWord,
        .vFromUv = glm::row(texture.textureFromUv, 1),
        .flags = (texture.nearest ? interop::kTextureNearest : 0) |
                 (bitmap.bytesPerChannel == 2 ? interop::kTexture16Bit : 0) |
                 (texture.uvSet == 1 ? interop::kTextureSecondUvs : 0),
        .size = {bitmap.width, bitmap.height},
        .wrap = {static_cast<uint32_t>(texture.wrapU), static_cast<uint32_t>(texture.wrapV)},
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

Appearance packAppearance(const scene::World& world) {
    Appearance packed;
    const std::vector<uint32_t> firstWords = packTexels(world.bitmaps, packed.texels);
    const auto add = [&](const std::optional<scene::Texture>& texture) {
        if (!texture) return interop::kNoTexture;
        packed.textures.push_back(
            packTexture(*texture, *world.bitmaps[texture->bitmap], firstWords[texture->bitmap]));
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
