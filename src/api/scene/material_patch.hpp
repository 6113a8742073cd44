#pragma once

#include <cstdint>
#include <string>

#include "raypool/material.hpp"

namespace raypool::api {

// Calls `visit` with the key that a scene file has for each input, and its member.
void forEachMaterialInput(const auto& visit) {
    using M = Material;
    visit("name", &M::name);
    visit("base-color", &M::baseColor);
    visit("metallic", &M::metallic);
    visit("roughness", &M::roughness);
    visit("specular", &M::specular);
    visit("specular-color", &M::specularColor);
    visit("emission", &M::emission);
    visit("normal-scale", &M::normalScale);
    visit("alpha", &M::alpha);
    visit("alpha-mode", &M::alphaMode);
    visit("alpha-cutoff", &M::alphaCutoff);
    visit("double-sided", &M::doubleSided);
    visit("emits-from-back", &M::emitsFromBack);
    visit("unlit", &M::unlit);
    visit("ior", &M::ior);
    visit("transmission", &M::transmission);
    visit("solid", &M::solid);
    visit("absorption", &M::absorption);
    visit("dispersion", &M::dispersion);
    visit("diffuse-transmission", &M::diffuseTransmission);
    visit("diffuse-transmission-color", &M::diffuseTransmissionColor);
    visit("clearcoat", &M::clearcoat);
    visit("clearcoat-roughness", &M::clearcoatRoughness);
    visit("clearcoat-normal-scale", &M::clearcoatNormalScale);
    visit("sheen-color", &M::sheenColor);
    visit("sheen-roughness", &M::sheenRoughness);
    visit("anisotropy", &M::anisotropy);
    visit("anisotropy-rotation", &M::anisotropyRotation);
    visit("iridescence", &M::iridescence);
    visit("iridescence-ior", &M::iridescenceIor);
    visit("thinnest-film-nm", &M::thinnestFilmNm);
    visit("thickest-film-nm", &M::thickestFilmNm);
    visit("base-color-texture", &M::baseColorTexture);
    visit("metallic-roughness-texture", &M::metallicRoughnessTexture);
    visit("normal-texture", &M::normalTexture);
    visit("emission-texture", &M::emissionTexture);
    visit("specular-texture", &M::specularTexture);
    visit("specular-color-texture", &M::specularColorTexture);
    visit("transmission-texture", &M::transmissionTexture);
    visit("diffuse-transmission-texture", &M::diffuseTransmissionTexture);
    visit("diffuse-transmission-color-texture", &M::diffuseTransmissionColorTexture);
    visit("clearcoat-texture", &M::clearcoatTexture);
    visit("clearcoat-roughness-texture", &M::clearcoatRoughnessTexture);
    visit("clearcoat-normal-texture", &M::clearcoatNormalTexture);
    visit("sheen-color-texture", &M::sheenColorTexture);
    visit("sheen-roughness-texture", &M::sheenRoughnessTexture);
    visit("anisotropy-texture", &M::anisotropyTexture);
    visit("iridescence-texture", &M::iridescenceTexture);
    visit("film-thickness-texture", &M::filmThicknessTexture);
}

// The inputs of a material that were changed. The others go on following its model.
struct MaterialPatch {
    Material values;
    uint64_t inputs = 0;  // a bit for each, in the order above

    // Calls `visit(key, member)` for those.
    void forEachInput(const auto& visit) const {
        uint64_t rest = inputs;
        forEachMaterialInput([&](const char* key, auto member) {
            if ((rest & 1) != 0) visit(key, member);
            rest >>= 1;
        });
    }

    // Takes the inputs of `later` too.
    void add(const MaterialPatch& later);

    // Takes those in which `wanted` differs from `now`, and forgets any that is as in `base` again.
    void update(const Material& base, const Material& now, const Material& wanted);

    Material appliedTo(Material base) const;

    // Equal for patches that do the same, for as long as their textures live.
    std::string identity() const;
};

// In a patch, it stands for the image that the model has in that place.
const Texture& modelsTexture();
bool isModelsTexture(const Texture& texture);

}  // namespace raypool::api
