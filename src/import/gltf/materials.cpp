#include "import/gltf/materials.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <limits>

namespace raypool::importer::gltf {
namespace {

constexpr double kUnbounded = std::numeric_limits<float>::max();

float readFactor(const Json& factor, double fallback, double least = 0, double most = 1) {
    return static_cast<float>(std::clamp(factor.numberOr(fallback), least, most));
}

template <glm::length_t N>
glm::vec<N, float> readColor(const Json& factor, double fallback, double most = 1) {
    return glm::clamp(factor.vectorOr(glm::vec<N, double>(fallback)), 0.0, most);
}

scene::AlphaMode readAlphaMode(const Json& mode) {
    const std::string_view name = mode.textOr("OPAQUE");
    if (name == "OPAQUE") return scene::AlphaMode::Opaque;
    if (name == "MASK") return scene::AlphaMode::Mask;
    if (name == "BLEND") return scene::AlphaMode::Blend;
    mode.refuse("is {}, but must be OPAQUE, MASK or BLEND", inQuotes(name));
}

scene::Material readCoreFactors(const Json& json) {
    const Json pbr = json["pbrMetallicRoughness"];
    const bool doubleSided = json["doubleSided"].flagOr(false);
    return {
        .name = std::string(json["name"].textOr(json.place())),
        .baseColor = readColor<4>(pbr["baseColorFactor"], 1),
        .metallic = readFactor(pbr["metallicFactor"], 1),
        .roughness = readFactor(pbr["roughnessFactor"], 1),
        .emission = readColor<3>(json["emissiveFactor"], 0),
        .normalScale = readFactor(json["normalTexture"]["scale"], 1, -kUnbounded, kUnbounded),
        .alphaMode = readAlphaMode(json["alphaMode"]),
        .alphaCutoff = readFactor(json["alphaCutoff"], 0.5, 0, kUnbounded),
        .doubleSided = doubleSided,
        .emitsFromBack = doubleSided,
    };
}

void readEmissiveStrength(const Json& extension, scene::Material& material) {
    material.emission *= readFactor(extension["emissiveStrength"], 1, 0, kUnbounded);
}

void readSpecular(const Json& extension, scene::Material& material, Report& report) {
    material.specular = readFactor(extension["specularFactor"], 1);
    material.specularColor = readColor<3>(extension["specularColorFactor"], 1, kUnbounded);
    if (extension["specularTexture"] || extension["specularColorTexture"]) {
        report.ignored.add("specular textures (KHR_materials_specular's factors are used)");
    }
}

void readCoreTextures(const Json& root, const Json& json, Surface& surface, Report& report) {
    const auto read = [&](const Json& textureInfo) {
        return readTexture(root, textureInfo, surface.texCoords, report);
    };
    const Json pbr = json["pbrMetallicRoughness"];
    scene::Material& material = surface.material;
    material.baseColorTexture = read(pbr["baseColorTexture"]);
    material.normalTexture = read(json["normalTexture"]);
    material.metallicRoughnessTexture = read(pbr["metallicRoughnessTexture"]);
    if (material.emits() && json["emissiveTexture"]) {
        material.emissionTexture = read(json["emissiveTexture"]);
        if (!material.emissionTexture) material.emission = glm::vec3(0.0f);
    }
}

}  // namespace

Surface readMaterial(const Json& root, const Json& material, bool withTextures, Report& report) {
    Surface surface{readCoreFactors(material)};
    if (!material) surface.material.name = "default";
    readEmissiveStrength(material.extension("KHR_materials_emissive_strength"), surface.material);
    readSpecular(material.extension("KHR_materials_specular"), surface.material, report);
    if (withTextures) readCoreTextures(root, material, surface, report);
    if (material["occlusionTexture"]) {
        report.ignored.add("occlusion textures (traced light makes its own shadows)");
    }
    return surface;
}

}  // namespace raypool::importer::gltf
