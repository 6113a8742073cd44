#include "import/obj/materials.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <limits>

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

void lowerSpecular(const MtlEntry& entry, scene::Material& material) {
    const tinyobj::material_t& mtl = entry.values;
    const bool physical =
        entry.has("pr") || entry.has("pm") || entry.has("map_pr") || entry.has("map_pm");
    material.metallic = std::clamp(mtl.metallic, 0.0f, 1.0f);
    if (entry.has("ns")) material.roughness = roughnessFromExponent(mtl.shininess);
    if (entry.has("pr")) material.roughness = std::clamp(mtl.roughness, 0.0f, 1.0f);
    if (physical && !entry.has("ks")) return;

    // Exporters write Ks 0.5 for an ordinary dielectric. Models 0 and 1 have no highlight.
    const glm::vec3 ks = toColor(mtl.specular);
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

void reportUnread(const MtlEntry& entry, Report& report) {
    constexpr std::array kUnread = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"map_ks", "specular maps (map_Ks)"},
        {"map_ns", "shininess maps (map_Ns)"},
        {"map_ps", "sheen (Ps)"},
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
    const tinyobj::material_t& mtl = entry.values;
    if (mtl.sheen > 0) report.ignored.add("sheen (Ps)");
    if (mtl.clearcoat_thickness > 0) report.ignored.add("clear coats (Pc)");
    if (mtl.anisotropy > 0) report.ignored.add("anisotropic highlights (aniso)");
    if (mtl.illum == 6 || mtl.illum == 7) report.ignored.add("the refraction of glass (Ni, Tf)");
}

}  // namespace

scene::Material lowerMaterial(const std::string& name, const MtlEntry& entry, bool hasVertexColors,
                              Report& report) {
    const tinyobj::material_t& mtl = entry.values;
    const float alpha =
        entry.has("d") || entry.has("tr") ? std::clamp(mtl.dissolve, 0.0f, 1.0f) : 1;
    scene::Material material{
        .name = name.empty() ? "default" : name,
        .baseColor = {diffuseColor(entry, hasVertexColors), alpha},
        .emission = toColor(mtl.emission, std::numeric_limits<float>::max()),
        .alphaMode = alpha < 1 ? scene::AlphaMode::Blend : scene::AlphaMode::Opaque,
    };
    if (entry.has("map_ke")) material.emission = factorOfMap(material.emission);
    lowerSpecular(entry, material);
    // Some exporters have d and Tr the wrong way round.
    if (alpha == 0) {
        report.warnings.add("material {} is invisible, having d 0 or Tr 1; d 1 makes it opaque",
                            inQuotes(material.name));
    }
    reportUnread(entry, report);
    return material;
}

}  // namespace raypool::importer::obj
