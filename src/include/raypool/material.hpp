#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "raypool/export.hpp"

namespace raypool {

// Linear red, green and blue.
using Color = std::array<float, 3>;

// An image for materials. It never changes, and copies share its texels.
class RAYPOOL_API Texture {
public:
    // Rows run from the top. A texel has 1 to 4 channels: grey, grey and alpha, RGB, or RGBA. As in
    // a PNG, they are sRGB where a material takes a colour from them.
    Texture(uint32_t width, uint32_t height, uint32_t channels, std::span<const uint8_t> texels);
    Texture(uint32_t width, uint32_t height, uint32_t channels, std::span<const uint16_t> texels);

    // Reads an image of whole numbers, such as a PNG or a JPEG.
    static Texture load(const std::filesystem::path& path);

    uint32_t width() const;
    uint32_t height() const;

    // For the library's own use. These three are not part of the API.
    struct Data;
    explicit Texture(std::shared_ptr<const Data> data);
    const Data& data() const { return *data_; }

private:
    std::shared_ptr<const Data> data_;
};

enum class Wrap : uint32_t { Repeat, Clamp, Mirror };

// One use of a texture by a material.
struct TextureMap {
    Texture texture;
    uint32_t uvSet = 0;  // 0 or 1
    // Its two rows times (u, v, 1) give the place in the texture, whose top left is (0, 0).
    std::array<std::array<float, 3>, 2> transform{{{1, 0, 0}, {0, 1, 0}}};
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool nearest = false;  // else texels are blended
};

enum class AlphaMode : uint32_t { Opaque, Mask, Blend };

// glTF's material with its extensions; docs/light.md has the equations. Numbers lie from 0 to 1
// unless a comment says otherwise, and each texture multiplies its number.
struct Material {
    std::string name;
    Color baseColor{1, 1, 1};
    float metallic = 0;
    float roughness = 1;
    float specular = 1;            // with no metallic, 0 leaves a matte surface
    Color specularColor{1, 1, 1};  // 0 or more
    Color emission{0, 0, 0};       // radiance, 0 or more
    float normalScale = 1;         // any
    float alpha = 1;               // counts unless alphaMode is Opaque
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5f;  // any
    bool doubleSided = true;   // else camera rays pass through its back
    bool emitsFromBack = false;
    bool unlit = false;  // shows its base colour, and scatters nothing

    float ior = 1.5f;  // 1 or more
    float transmission = 0;
    bool solid = false;         // it bounds a volume; else it is a thin wall
    Color absorption{0, 0, 0};  // per metre inside a solid, 0 or more
    float dispersion = 0;       // 20 / Abbe's number, 0 or more
    float diffuseTransmission = 0;
    Color diffuseTransmissionColor{1, 1, 1};

    float clearcoat = 0;
    float clearcoatRoughness = 0;
    float clearcoatNormalScale = 1;  // any
    Color sheenColor{0, 0, 0};
    float sheenRoughness = 0;
    float anisotropy = 0;
    float anisotropyRotation = 0;  // radians, from the tangent towards the bitangent
    float iridescence = 0;
    float iridescenceIor = 1.3f;  // 1 or more
    float thinnestFilmNm = 100;   // these two are 0 or more
    float thickestFilmNm = 400;

    std::optional<TextureMap> baseColorTexture;          // sRGB colour, and alpha
    std::optional<TextureMap> metallicRoughnessTexture;  // green is roughness, blue is metallic
    std::optional<TextureMap> normalTexture;
    std::optional<TextureMap> emissionTexture;                  // sRGB
    std::optional<TextureMap> specularTexture;                  // alpha
    std::optional<TextureMap> specularColorTexture;             // sRGB
    std::optional<TextureMap> transmissionTexture;              // red
    std::optional<TextureMap> diffuseTransmissionTexture;       // alpha
    std::optional<TextureMap> diffuseTransmissionColorTexture;  // sRGB
    std::optional<TextureMap> clearcoatTexture;                 // red
    std::optional<TextureMap> clearcoatRoughnessTexture;        // green
    std::optional<TextureMap> clearcoatNormalTexture;
    std::optional<TextureMap> sheenColorTexture;      // sRGB
    std::optional<TextureMap> sheenRoughnessTexture;  // alpha
    std::optional<TextureMap> anisotropyTexture;      // a direction in red and green, times blue
    std::optional<TextureMap> iridescenceTexture;     // red
    std::optional<TextureMap> filmThicknessTexture;   // green, from the thinnest to the thickest
};

}  // namespace raypool
