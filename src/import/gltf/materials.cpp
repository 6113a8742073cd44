#include "import/gltf/materials.hpp"

#include <glm/exponential.hpp>

#include "core/limits.hpp"

namespace raypool::importer::gltf {
namespace {

constexpr float kInfiniteIor = 1e6f;

scene::AlphaMode readAlphaMode(const Json& mode) {
    const std::string_view name = mode.textOr("OPAQUE");
    if (name == "OPAQUE") return scene::AlphaMode::Opaque;
    if (name == "MASK") return scene::AlphaMode::Mask;
    if (name == "BLEND") return scene::AlphaMode::Blend;
    mode.refuse("is {}, but must be OPAQUE, MASK or BLEND", inQuotes(name));
}

float readSigned(const Json& number, double fallback) {
    return number.floatOr(fallback, -kUnbounded, kUnbounded);
}

// Reads one material, a layer at a time. A layer that is off gets no textures.
struct MaterialReader {
    const Json& root;
    const Json& json;
    bool withTextures;
    Report& report;
    Surface surface{};
    scene::Material& material = surface.material;

    Json extension(std::string_view name) const {
        return json.extension(fmt::format("KHR_materials_{}", name));
    }

    std::optional<scene::Texture> texture(const Json& textureInfo) {
        if (!withTextures) return std::nullopt;
        return readTexture(root, textureInfo, surface.texCoords, report);
    }

    void readCoverage() {
        material.alphaMode = readAlphaMode(json["alphaMode"]);
        material.alphaCutoff = json["alphaCutoff"].floatOr(0.5, 0, kUnbounded);
        material.doubleSided = material.emitsFromBack = json["doubleSided"].flagOr(false);
    }

    void readBaseColor(const Json& factor, const Json& textureInfo) {
        material.baseColor = factor.colorOr<4>(1);
        material.baseColorTexture = texture(textureInfo);
    }

    void readMetallicRoughness(const Json& pbr) {
        material.metallic = pbr["metallicFactor"].floatOr(1);
        material.roughness = pbr["roughnessFactor"].floatOr(1);
        material.metallicRoughnessTexture = texture(pbr["metallicRoughnessTexture"]);

        const float ior = extension("ior")["ior"].floatOr(1.5, 0, kInfiniteIor);
        material.ior = ior == 0 ? kInfiniteIor : std::max(ior, 1.0f);
        const Json specular = extension("specular");
        material.specular = specular["specularFactor"].floatOr(1);
        material.specularColor = specular["specularColorFactor"].colorOr<3>(1, kUnbounded);
        if (material.specular == 0) return;
        material.specularTexture = texture(specular["specularTexture"]);
        material.specularColorTexture = texture(specular["specularColorTexture"]);
    }

    // At an infinite index, the specular colour is the reflectance itself (KHR_materials_ior).
    void readSpecularGlossiness(const Json& pbr) {
        material.ior = kInfiniteIor;
        material.specularColor = pbr["specularFactor"].colorOr<3>(1);
        material.specularColorTexture = texture(pbr["specularGlossinessTexture"]);
        surface.glossiness = pbr["glossinessFactor"].floatOr(1);
        material.roughness = 1 - *surface.glossiness;
    }

    void readNormalAndEmission() {
        material.normalScale = readSigned(json["normalTexture"]["scale"], 1);
        material.normalTexture = texture(json["normalTexture"]);
        const Json strength = extension("emissive_strength")["emissiveStrength"];
        material.emission =
            json["emissiveFactor"].colorOr<3>(0) * strength.floatOr(1, 0, kUnbounded);
        if (!withTextures || !material.emits() || !json["emissiveTexture"]) return;
        material.emissionTexture = texture(json["emissiveTexture"]);
        if (!material.emissionTexture) material.emission = glm::vec3(0.0f);
    }

    void readTransmission(const Json& clear, const Json& diffuse) {
        material.transmission = clear["transmissionFactor"].floatOr(0);
        if (material.transmission > 0) {
            material.transmissionTexture = texture(clear["transmissionTexture"]);
        }
        material.diffuseTransmission = diffuse["diffuseTransmissionFactor"].floatOr(0);
        if (material.diffuseTransmission == 0) return;
        material.diffuseTransmissionColor = diffuse["diffuseTransmissionColorFactor"].colorOr<3>(1);
        material.diffuseTransmissionTexture = texture(diffuse["diffuseTransmissionTexture"]);
        material.diffuseTransmissionColorTexture =
            texture(diffuse["diffuseTransmissionColorTexture"]);
    }

    // The thickness and its texture stand in for distances that a path tracer measures.
    void readVolume(const Json& volume) {
        const bool transmits = material.transmission > 0 || material.diffuseTransmission > 0;
        if (volume["thicknessFactor"].numberOr(0) <= 0 || !transmits) return;
        material.solid = material.doubleSided = true;
        material.dispersion = extension("dispersion")["dispersion"].floatOr(0, 0, kUnbounded);
        const double distance = volume["attenuationDistance"].numberOr(0);
        if (distance <= 0) return;
        constexpr double kDarkest = 1e-9;  // stands for 0, whose logarithm is not finite
        const glm::dvec3 color = volume["attenuationColor"].colorOr<3>(1);
        material.absorption = min(log(1.0 / max(color, kDarkest)) / distance, limits::kAbsorption);
    }

    void readClearcoat(const Json& coat) {
        material.clearcoat = coat["clearcoatFactor"].floatOr(0);
        if (material.clearcoat == 0) return;
        material.clearcoatRoughness = coat["clearcoatRoughnessFactor"].floatOr(0);
        material.clearcoatNormalScale = readSigned(coat["clearcoatNormalTexture"]["scale"], 1);
        material.clearcoatTexture = texture(coat["clearcoatTexture"]);
        material.clearcoatRoughnessTexture = texture(coat["clearcoatRoughnessTexture"]);
        material.clearcoatNormalTexture = texture(coat["clearcoatNormalTexture"]);
    }

    void readSheen(const Json& sheen) {
        material.sheenColor = sheen["sheenColorFactor"].colorOr<3>(0);
        if (material.sheenColor == glm::vec3(0.0f)) return;
        material.sheenRoughness = sheen["sheenRoughnessFactor"].floatOr(0);
        material.sheenColorTexture = texture(sheen["sheenColorTexture"]);
        material.sheenRoughnessTexture = texture(sheen["sheenRoughnessTexture"]);
    }

    void readAnisotropy(const Json& anisotropy) {
        material.anisotropy = anisotropy["anisotropyStrength"].floatOr(0);
        if (material.anisotropy == 0) return;
        material.anisotropyRotation = readSigned(anisotropy["anisotropyRotation"], 0);
        material.anisotropyTexture = texture(anisotropy["anisotropyTexture"]);
    }

    void readIridescence(const Json& film) {
        material.iridescence = film["iridescenceFactor"].floatOr(0);
        if (material.iridescence == 0) return;
        material.iridescenceIor = film["iridescenceIor"].floatOr(1.3, 1, kInfiniteIor);
        material.thinnestFilmNm = film["iridescenceThicknessMinimum"].floatOr(100, 0, kUnbounded);
        material.thickestFilmNm = film["iridescenceThicknessMaximum"].floatOr(400, 0, kUnbounded);
        material.iridescenceTexture = texture(film["iridescenceTexture"]);
        material.filmThicknessTexture = texture(film["iridescenceThicknessTexture"]);
    }

    void read() {
        material.name = json ? json["name"].textOr(json.place()) : "default";
        material.unlit = static_cast<bool>(extension("unlit"));
        readCoverage();
        const Json pbr = json["pbrMetallicRoughness"];
        if (const Json glossy = extension("pbrSpecularGlossiness"); glossy && !material.unlit) {
            readBaseColor(glossy["diffuseFactor"], glossy["diffuseTexture"]);
            readSpecularGlossiness(glossy);
        } else {
            readBaseColor(pbr["baseColorFactor"], pbr["baseColorTexture"]);
            if (material.unlit) return;
            readMetallicRoughness(pbr);
        }
        readNormalAndEmission();
        readTransmission(extension("transmission"), extension("diffuse_transmission"));
        readVolume(extension("volume"));
        readClearcoat(extension("clearcoat"));
        readSheen(extension("sheen"));
        readAnisotropy(extension("anisotropy"));
        readIridescence(extension("iridescence"));
    }
};

}  // namespace

Surface readMaterial(const Json& root, const Json& material, bool withTextures, Report& report) {
    MaterialReader reader{root, material, withTextures, report};
    reader.read();
    if (material["occlusionTexture"]) {
        report.ignored.add("occlusion textures (traced light makes its own shadows)");
    }
    return std::move(reader.surface);
}

}  // namespace raypool::importer::gltf
