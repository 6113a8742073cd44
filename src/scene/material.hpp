#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "raypool/material.hpp"

namespace raypool::scene {

using raypool::AlphaMode;
using raypool::Wrap;

// Texels as stored. Whether they are sRGB depends on the use, not on the bitmap.
struct Bitmap {
    std::string name;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t bytesPerChannel = 1;  // 1, or 2 in the host's byte order
    std::vector<uint8_t> rgba;     // rows from the top, where v = 0
};

constexpr uint32_t kUvSets = 2;

// One use of a bitmap by a material.
struct Texture {
    uint32_t bitmap = 0;
    uint32_t uvSet = 0;               // below kUvSets
    glm::mat3x2 textureFromUv{1.0f};  // applied to (u, v, 1)
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool nearest = false;
};

// The one model to which every importer lowers its materials; docs/light.md has its equations.
// Each texture multiplies its factor.
struct Material {
    std::string name;
    glm::vec4 baseColor{1.0f};  // each in [0, 1]; the fourth is alpha
    float metallic = 0;         // in [0, 1]
    float roughness = 1;        // in [0, 1]
    float specular = 1;         // in [0, 1]; with metallic, 0 leaves pure Lambert
    glm::vec3 specularColor{1.0f};
    glm::vec3 emission{0.0f};  // radiance, with its strength multiplied in
    float normalScale = 1;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5f;
    bool doubleSided = true;  // else camera rays pass through its back
    bool emitsFromBack = false;
    bool unlit = false;  // shows its base colour, and neither scatters nor uses any other input

    float ior = 1.5f;               // at least 1; glTF's 0, which stands for infinity, becomes 1e6
    float transmission = 0;         // in [0, 1]
    bool solid = false;             // it bounds a volume; else it is a thin wall
    glm::vec3 absorption{0.0f};     // per metre of world space, inside a solid
    float dispersion = 0;           // 20 / Abbe's number
    float diffuseTransmission = 0;  // in [0, 1]
    glm::vec3 diffuseTransmissionColor{1.0f};  // each in [0, 1]

    float clearcoat = 0;           // in [0, 1]
    float clearcoatRoughness = 0;  // in [0, 1]
    float clearcoatNormalScale = 1;
    glm::vec3 sheenColor{0.0f};    // each in [0, 1]
    float sheenRoughness = 0;      // in [0, 1]
    float anisotropy = 0;          // in [0, 1]
    float anisotropyRotation = 0;  // radians, from the tangent towards the bitangent
    float iridescence = 0;         // in [0, 1]
    float iridescenceIor = 1.3f;   // at least 1
    float thinnestFilmNm = 100;
    float thickestFilmNm = 400;

    std::optional<Texture> baseColorTexture;          // sRGB colour, linear alpha
    std::optional<Texture> metallicRoughnessTexture;  // green is roughness, blue is metallic
    std::optional<Texture> normalTexture;
    std::optional<Texture> emissionTexture;                  // sRGB
    std::optional<Texture> specularTexture;                  // alpha
    std::optional<Texture> specularColorTexture;             // sRGB
    std::optional<Texture> transmissionTexture;              // red
    std::optional<Texture> diffuseTransmissionTexture;       // alpha
    std::optional<Texture> diffuseTransmissionColorTexture;  // sRGB
    std::optional<Texture> clearcoatTexture;                 // red
    std::optional<Texture> clearcoatRoughnessTexture;        // green
    std::optional<Texture> clearcoatNormalTexture;
    std::optional<Texture> sheenColorTexture;      // sRGB
    std::optional<Texture> sheenRoughnessTexture;  // alpha
    std::optional<Texture> anisotropyTexture;      // red and green are a direction, blue a strength
    std::optional<Texture> iridescenceTexture;     // red
    std::optional<Texture> filmThicknessTexture;   // green, from the thinnest to the thickest

    bool emits() const { return !unlit && emission != glm::vec3(0.0f); }

    // Whether light passes straight through, as "Panes" in docs/light.md describes.
    bool isPane() const { return !unlit && transmission > 0 && !solid && roughness <= 0.02f; }
    bool isGlass() const { return !unlit && transmission > 0 && !isPane(); }
};

inline constexpr std::array kTextureSlots{
    &Material::baseColorTexture,
    &Material::metallicRoughnessTexture,
    &Material::normalTexture,
    &Material::emissionTexture,
    &Material::specularTexture,
    &Material::specularColorTexture,
    &Material::transmissionTexture,
    &Material::diffuseTransmissionTexture,
    &Material::diffuseTransmissionColorTexture,
    &Material::clearcoatTexture,
    &Material::clearcoatRoughnessTexture,
    &Material::clearcoatNormalTexture,
    &Material::sheenColorTexture,
    &Material::sheenRoughnessTexture,
    &Material::anisotropyTexture,
    &Material::iridescenceTexture,
    &Material::filmThicknessTexture,
};

}  // namespace raypool::scene
