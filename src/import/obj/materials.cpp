#include "import/obj/materials.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>
#include <tuple>

#include "import/vertices.hpp"

namespace raypool::importer::obj {
namespace {

constexpr float kHighestIor = 10;  // MTL's

float fractionOf(const MtlMaterial& mtl, std::string_view key, float absent = 0) {
    return std::clamp(mtl.number(key, absent), 0.0f, 1.0f);
}

glm::vec3 reflectanceOf(const MtlMaterial& mtl, std::string_view key) {
    return glm::clamp(mtl.color(key), 0.0f, 1.0f);
}

float iorOf(const MtlMaterial& mtl) {
    return std::clamp(mtl.number("ni", 1.5f), 1.0f, kHighestIor);
}

float brightest(const glm::vec3& color) {
    return std::max({color.r, color.g, color.b});
}

// A colour multiplies its map, but Maya and others write black where the map stands alone.
glm::vec3 factorOfMap(const glm::vec3& color) {
    return color == glm::vec3(0.0f) ? glm::vec3(1.0f) : color;
}

glm::vec3 diffuseColor(const MtlMaterial& mtl, bool hasVertexColors) {
    const bool mapped = mtl.has("map_kd");
    if (!mtl.has("kd")) return glm::vec3(mapped || hasVertexColors ? 1.0f : kDefaultAlbedo);
    return mapped ? factorOfMap(reflectanceOf(mtl, "kd")) : reflectanceOf(mtl, "kd");
}

float opacityOf(const MtlMaterial& mtl, const Dialect& dialect) {
    if (mtl.has("d") || !mtl.has("tr")) return fractionOf(mtl, "d", 1);
    return dialect.trIsOpacity ? fractionOf(mtl, "tr") : 1 - fractionOf(mtl, "tr");
}

bool isPhysical(const MtlMaterial& mtl) {
    return mtl.has("pr") || mtl.has("pm") || mtl.has("map_pr") || mtl.has("map_pm");
}

void lowerSpecular(const MtlMaterial& mtl, scene::Material& material) {
    const bool physical = isPhysical(mtl);
    material.metallic = fractionOf(mtl, "pm");
    if (mtl.has("ns")) material.roughness = roughnessFromExponent(mtl.number("ns"));
    if (mtl.has("pr")) material.roughness = fractionOf(mtl, "pr");
    if (physical && !mtl.has("ks")) return;

    // Exporters write Ks 0.5 for an ordinary dielectric. Models 0 and 1 have no highlight.
    const glm::vec3 ks =
        mtl.has("map_ks") ? factorOfMap(reflectanceOf(mtl, "ks")) : reflectanceOf(mtl, "ks");
    const float illum = mtl.number("illum", 2);
    material.specular = !physical && illum < 2 ? 0 : std::min(2 * brightest(ks), 1.0f);
    if (material.specular > 0) material.specularColor = ks / brightest(ks);

    // Models 3 and 5 trace reflections; with next to no diffuse colour that is a mirror.
    constexpr float kNearlyBlack = 0.05f;
    if (!physical && (illum == 3 || illum == 5) && brightest(material.baseColor) < kNearlyBlack &&
        brightest(ks) > 0.5f) {
        material.metallic = 1;
        material.baseColor = {ks, material.baseColor.a};
        if (!mtl.has("ns")) material.roughness = 0;
    }
}

// Maya writes illum 4 and a white Tf for all materials, and 3ds Max a white Tf, so neither alone
// makes glass.
void lowerGlass(const MtlMaterial& mtl, scene::Material& material) {
    const glm::vec3 filter = reflectanceOf(mtl, "tf");
    const float alpha = material.baseColor.a;
    const float illum = mtl.number("illum");
    const bool refracts = (illum == 6 || illum == 7) && !mtl.has("map_d") && !mtl.has("map_tr");
    if (refracts || ((illum == 4 || illum == 9) && alpha < 1)) {
        material.transmission = alpha < 1 ? 1 - alpha : 1;
        material.solid = refracts;
        material.baseColor = {
            glm::mix(glm::vec3(material.baseColor), factorOfMap(filter), material.transmission), 1};
        material.specular = 1;
        material.specularColor = glm::vec3(1.0f);
        if (!isPhysical(mtl)) material.roughness = 0;  // Ns blurs only highlights
    } else if (isPhysical(mtl) && illum != 4 && brightest(filter) > 0) {
        material.transmission = brightest(filter);
        material.solid = true;
    }
    // Opaque materials often carry an Ni of 1, which would put their highlights out.
    if (material.transmission > 0 || (isPhysical(mtl) && iorOf(mtl) > 1)) material.ior = iorOf(mtl);
}

void lowerLayers(const MtlMaterial& mtl, scene::Material& material) {
    constexpr float kSheenRoughness = 0.5f;  // MTL has no key for it
    material.sheenColor = glm::vec3(fractionOf(mtl, "ps"));
    material.sheenRoughness = kSheenRoughness;
    material.clearcoat = fractionOf(mtl, "pc");
    material.clearcoatRoughness = fractionOf(mtl, "pcr");
    material.anisotropy = fractionOf(mtl, "aniso");
    material.anisotropyRotation = 2 * std::numbers::pi_v<float> * fractionOf(mtl, "anisor");
}

// Undoes what Blender's exporter does to a Principled BSDF. Its illum only repeats whether there
// is metal and alpha, and never means glass.
void lowerPrincipled(const MtlMaterial& mtl, float version, scene::Material& material) {
    const float smoothest = version >= 3 ? 1000 : 900;  // the Ns of roughness 0
    const float gloss = std::clamp(mtl.number("ns", smoothest / 4) / smoothest, 0.0f, 1.0f);
    material.roughness = fractionOf(mtl, "pr", 1 - std::sqrt(gloss));

    // Ka holds the metallic, but 1 for none. With no highlight, illum is 1 even for a metal.
    const float illum = mtl.number("illum", 2);
    const float ka = fractionOf(mtl, "ka", 1);
    const bool isMetal = illum == 3 || illum == 6 || (illum == 1 && ka < 1);
    material.metallic = fractionOf(mtl, "pm", isMetal ? ka : 0);

    const float level = 2 * fractionOf(mtl, "ks", 0.5f);  // 1 leaves the index's own reflectance
    material.specular = std::min(level, 1.0f);
    material.specularColor = glm::vec3(std::max(level, 1.0f));
    material.transmission = fractionOf(mtl, "tf");
    material.solid = material.transmission > 0;
    if (material.solid || (version >= 4 && iorOf(mtl) > 1)) material.ior = iorOf(mtl);
    if (version >= 4) material.clearcoat = std::clamp(mtl.number("pc") / 4, 0.0f, 1.0f);
    material.emitsFromBack = material.emits();
}

scene::Material lowerAs(const Dialect& dialect, const MtlMaterial& mtl, bool hasVertexColors) {
    scene::Material material{
        .baseColor = {diffuseColor(mtl, hasVertexColors), opacityOf(mtl, dialect)},
        .emission = glm::max(mtl.color("ke"), 0.0f),
    };
    if (mtl.has("map_ke")) material.emission = factorOfMap(material.emission);
    lowerLayers(mtl, material);
    if (dialect.writer == Dialect::Writer::Blender) {
        lowerPrincipled(mtl, dialect.blenderVersion, material);
    } else {
        lowerSpecular(mtl, material);
        lowerGlass(mtl, material);
    }
    if (dialect.writer == Dialect::Writer::MeshLab) {
        // It has no materials: it always writes these two, and shows one kind of colour at a time.
        if (mtl.number("ks") == 1 && mtl.number("ns", 1) == 0) material.specular = 0;
        if (hasVertexColors) material.baseColor = {1, 1, 1, material.baseColor.a};
    }
    if (material.baseColor.a < 1) material.alphaMode = scene::AlphaMode::Blend;
    return material;
}

// All that a dialect can change.
auto finishOf(const scene::Material& m) {
    return std::tie(m.baseColor, m.metallic, m.roughness, m.specular, m.specularColor, m.ior,
                    m.transmission, m.clearcoat, m.emitsFromBack);
}

}  // namespace

// The microfacet width that matches a Phong exponent is sqrt(2 / (Ns + 2)) (Walter et al. 2007,
// Microfacet models for refraction through rough surfaces), and roughness is its square root.
float roughnessFromExponent(float exponent) {
    return std::pow(2 / (std::max(exponent, 0.0f) + 2), 0.25f);
}

scene::Material lowerMaterial(const MtlMaterial& mtl, const Dialect& dialect, bool hasVertexColors,
                              Report& report) {
    scene::Material material = lowerAs(dialect, mtl, hasVertexColors);
    if (finishOf(material) != finishOf(lowerAs({}, mtl, hasVertexColors))) {
        report.corrections.add("MTL materials in their exporter's dialect");
    }
    if (mtl.hasNonFinite) report.corrections.add("MTL numbers that are not finite");
    return material;
}

}  // namespace raypool::importer::obj
