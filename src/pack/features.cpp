#include "pack/features.hpp"

#include "pack/appearance.hpp"

namespace raypool::pack {
namespace {

using namespace interop;

Features lobesOf(const scene::Material& m) {
    const Features layers =
        onlyIf(m.anisotropy > 0, kHasAnisotropy | kHasTangents) |
        onlyIf(m.iridescence > 0, kHasIridescence) |
        onlyIf(m.sheenColor != glm::vec3(0.0f), kHasSheen) |
        onlyIf(m.clearcoat > 0, kHasClearcoat) |
        onlyIf(m.diffuseTransmission > 0, kHasDiffuseTransmission) | onlyIf(m.isPane(), kHasPanes) |
        onlyIf(m.transmission > 0 && !m.solid && !m.isPane(), kHasThinGlass) |
        onlyIf(m.solid, kHasSolids) | onlyIf(m.solid && m.dispersion > 0, kHasDispersion);
    return layers | onlyIf(layers != Features() || m.metallic > 0 || m.specular > 0, kHasSpecular);
}

Features featuresOf(const scene::Material& m) {
    Features features = (m.unlit ? kHasUnlit : lobesOf(m)) |
                        onlyIf(m.alphaMode != scene::AlphaMode::Opaque, kHasCutOuts) |
                        onlyIf(!m.doubleSided, kHasSingleSided) | onlyIf(m.emits(), kHasEmitters) |
                        onlyIf(m.emits() && m.emissionTexture, kHasEmissionMaps) |
                        onlyIf(m.normalTexture || m.clearcoatNormalTexture, kHasTangents);
    for (const auto slot : scene::kTextureSlots) {
        if (const auto& texture = m.*slot)
            features |= kHasTextures | onlyIf(texture->uvSet != 0, kHasSecondUvs);
    }
    for (const auto slot : kLayerTextureSlots)
        features |= onlyIf((m.*slot).has_value(), kHasLayerTextures);
    return features;
}

Features featuresOf(const scene::PunctualLight& light) {
    if (light.intensity == glm::vec3(0.0f)) return {};
    if (light.kind == scene::LightKind::Area) return kHasAreaLights;
    return kHasPunctualLights | onlyIf(light.radius > 0, kHasSphereLights) |
           onlyIf(light.angleRadians > 0, kHasSunDiscs);
}

}  // namespace

Features featuresOf(const scene::World& world) {
    Features features;
    for (const scene::PunctualLight& light : world.lights) features |= featuresOf(light);
    std::vector<bool> isWorn(world.materials.size());
    bool hasTangents = false;
    bool hasUvs = false;
    for (const scene::Instance& instance : world.instances) {
        const scene::Mesh& mesh = *world.meshes[instance.mesh];
        if (mesh.triangles.empty()) continue;
        features |= onlyIf(!mesh.normals.empty(), kHasNormals) |
                    onlyIf(!mesh.colors.empty(), kHasVertexColors);
        hasTangents |= !mesh.tangents.empty();
        hasUvs |= !mesh.uvs[0].empty();
        if (!isWorn[instance.material]) features |= featuresOf(world.materials[instance.material]);
        isWorn[instance.material] = true;
    }
    if (!hasTangents) features.y &= ~kHasTangents.y;
    return features | onlyIf(hasUvs && hasAny(features, kHasTextures), kHasUvs);
}

}  // namespace raypool::pack
