#pragma once

#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <vector>

namespace raypool::scene {

// Texels as stored. Whether they are sRGB depends on the use, not on the bitmap.
struct Bitmap {
    std::string name;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t bytesPerChannel = 1;  // 1, or 2 in the host's byte order
    std::vector<uint8_t> rgba;     // rows from the top, where v = 0
};

enum class Wrap : uint32_t { Repeat, Clamp, Mirror };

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

enum class AlphaMode : uint32_t { Opaque, Mask, Blend };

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

    std::optional<Texture> baseColorTexture;          // sRGB colour, linear alpha
    std::optional<Texture> metallicRoughnessTexture;  // green is roughness, blue is metallic
    std::optional<Texture> normalTexture;
    std::optional<Texture> emissionTexture;  // sRGB

    bool emits() const { return emission != glm::vec3(0.0f); }
};

}  // namespace raypool::scene
