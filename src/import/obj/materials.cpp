#include "import/obj/materials.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <limits>
#include <numbers>

namespace raypool::importer::obj {
namespace {

constexpr float kDefaultAlbedo = 0.8f;

glm::vec3 toColor(const float (&rgb)[3], float most = 1) {
    return glm::clamp(glm::vec3(rgb[0], rgb[1], rgb[2]), 0.0f, most);
}

float brightest(const glm::vec3& color) {
    return std::max({color.r, color.g, color.b});
}

// A colour multiplies its map, but Maya and others write black where the map stands alone.
glm::vec3 factorOfMap(const glm::vec3& color) {
    return color == glm::vec3(0.0f) ? glm::vec3(1.0f) : color;
}

glm::vec3 diffuseColor(const MtlEntry& entry, bool hasVertexColors) {
    const bool mapped = entry.has("map_kd");
    if (!entry.has("kd")) return glm::vec3(mapped || hasVertexColors ? 1.0f : kDefaultAlbedo);
    const glm::vec3 color = toColor(entry.values.diffuse);
    return mapped ? factorOfMap(color) : color;
}

// The microfacet width that matches a Phong exponent is sqrt(2 / (Ns + 2)) (Walter et al. 2007,
// Microfacet models for refraction through rough surfaces), and roughness is its square root.
float roughnessFromExponent(float exponent) {
    return std::pow(2 / (std::max(exponent, 0.0f) + 2), 0.25f);
}

bool isPhysical(const MtlEntry& entry) {
    return entry.has("pr") || entry.has("pm") || entry.has("map_pr") || entry.has("map_pm");
}

float toFraction(float value) {
    return std::clamp(value, 0.0f, 1.0f);
}

void lowerSpecular(const MtlEntry& entry, scene::Material& material) {
    const tinyobj::material_t& mtl = entry.values;
    const bool physical = isPhysical(entry);
    material.metallic = toFraction(mtl.metallic);
    if (entry.has("ns")) material.roughness = roughnessFromExponent(mtl.shininess);
    if (entry.has("pr")) material.roughness = toFraction(mtl.roughness);
    if (physical && !entry.has("ks")) return;

    // Exporters write Ks 0.5 for an ordinary dielectric. Models 0 and 1 have no highlight.
    const glm::vec3 ks =
        entry.has("map_ks") ? factorOfMap(toColor(mtl.specular)) : toColor(mtl.specular);
    const bool matte = !physical && entry.has("illum") && mtl.illum < 2;
    material.specular = matte ? 0 : std::min(2 * brightest(ks), 1.0f);
    if (material.specular > 0) material.specularColor = ks / brightest(ks);

    // Models 3 and 5 trace reflections; with next to no diffuse colour that is a mirror.
    constexpr float kNearlyBlack = 0.05f;
    const bool reflects = mtl.illum == 3 || mtl.illum == 5;
    if (!physical && reflects && brightest(material.baseColor) < kNearlyBlack &&
        brightest(ks) > 0.5f) {
        material.metallic = 1;
        material.baseColor = {ks, material.baseColor.a};
        if (!entry.has("ns")) material.roughness = 0;
    }
}

// Maya writes illum 4 and a white Tf for all materials, and 3ds Max a white Tf, so neither alone
// makes glass.
void lowerGlass(const MtlEntry& entry, scene::Material& material) {
    const tinyobj::material_t& mtl = entry.values;
    const glm::vec3 filter = toColor(mtl.transmittance);
    const float alpha = material.baseColor.a;
    const bool refracts = (mtl.illum == 6 || mtl.illum == 7) && !entry.has("map_d");
    if (refracts || ((mtl.illum == 4 || mtl.illum == 9) && alpha < 1)) {
        material.transmission = alpha < 1 ? 1 - alpha : 1;
        material.solid = refracts;
        material.baseColor = {
            glm::mix(glm::vec3(material.baseColor), factorOfMap(filter), material.transmission), 1};
        material.alphaMode = scene::AlphaMode::Opaque;
        material.specular = 1;
        material.specularColor = glm::vec3(1.0f);
        if (!isPhysical(entry)) material.roughness = 0;  // Ns blurs only highlights
    } else if (isPhysical(entry) && mtl.illum != 4 && brightest(filter) > 0) {
        material.transmission = brightest(filter);  // as Blender writes it beside Pr
        material.solid = true;
    }
    // Opaque materials often carry an Ni of 1, which would put their highlights out.
    constexpr float kHighestIor = 10;  // MTL's
    if (entry.has("ni") && (material.transmission > 0 || (isPhysical(entry) && mtl.ior > 1))) {
        material.ior = std::clamp(mtl.ior, 1.0f, kHighestIor);
    }
}

void lowerLayers(const tinyobj::material_t& mtl, scene::Material& material) {
    constexpr float kSheenRoughness = 0.5f;  // MTL has no key for it
    material.sheenColor = glm::vec3(toFraction(mtl.sheen));
    material.sheenRoughness = kSheenRoughness;
    material.clearcoat = toFraction(mtl.clearcoat_thickness);
    material.clearcoatRoughness = toFraction(mtl.clearcoat_roughness);
    material.anisotropy = toFraction(mtl.anisotropy);
    material.anisotropyRotation =
        2 * std::numbers::pi_v<float> * toFraction(mtl.anisotropy_rotation);
}

void reportUnread(const MtlEntry& entry, Report& report) {
    constexpr std::array kUnread = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"map_ns", "shininess maps (map_Ns)"},
        {"map_tr", "transparency maps (map_Tr)"},
        {"disp", "displacement maps"},
        {"map_disp", "displacement maps"},
        {"refl", "reflection maps"},
        {"map_refl", "reflection maps"},
        {"decal", "decals"},
    });
    for (const auto& [keyword, meaning] : kUnread) {
        if (entry.has(keyword)) report.ignored.add("{}", meaning);
    }
}

}  // namespace

scene::Material lowerMaterial(const std::string& name, const MtlEntry& entry, bool hasVertexColors,
                              Report& report) {
    const tinyobj::material_t& mtl = entry.values;
    const float alpha = entry.has("d") || entry.has("tr") ? toFraction(mtl.dissolve) : 1;
    scene::Material material{
        .name = name.empty() ? "default" : name,
        .baseColor = {diffuseColor(entry, hasVertexColors), alpha},
        .emission = toColor(mtl.emission, std::numeric_limits<float>::max()),
        .alphaMode = alpha < 1 ? scene::AlphaMode::Blend : scene::AlphaMode::Opaque,
    };
    if (entry.has("map_ke")) material.emission = factorOfMap(material.emission);
    lowerSpecular(entry, material);
    lowerGlass(entry, material);
    lowerLayers(mtl, material);
    // Some exporters have d and Tr the wrong way round.
    if (material.baseColor.a == 0) {
        report.warnings.add("material {} is invisible, having d 0 or Tr 1; d 1 makes it opaque",
                            inQuotes(material.name));
    }
    reportUnread(entry, report);
    return material;
}

}  // namespace raypool::importer::obj
