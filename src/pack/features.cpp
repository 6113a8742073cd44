#include "pack/features.hpp"

#include "interop/features.h"
#include "pack/appearance.hpp"

namespace raypool::pack {
namespace {

using namespace interop;

constexpr uint32_t bitIf(bool holds, uint32_t bit) {
    return holds ? bit : 0;
}

uint32_t lobesOf(const scene::Material& m) {
    const uint32_t layers =
        bitIf(m.anisotropy > 0, kHasAnisotropy | kHasTangents) |
        bitIf(m.iridescence > 0, kHasIridescence) |
        bitIf(m.sheenColor != glm::vec3(0.0f), kHasSheen) | bitIf(m.clearcoat > 0, kHasClearcoat) |
        bitIf(m.diffuseTransmission > 0, kHasDiffuseTransmission) | bitIf(m.isPane(), kHasPanes) |
        bitIf(m.transmission > 0 && !m.solid && !m.isPane(), kHasThinGlass) |
        bitIf(m.solid, kHasSolids) | bitIf(m.solid && m.dispersion > 0, kHasDispersion);
    return layers | bitIf(layers != 0 || m.metallic > 0 || m.specular > 0, kHasSpecular);
}

uint32_t featuresOf(const scene::Material& m) {
    uint32_t features = (m.unlit ? kHasUnlit : lobesOf(m)) |
                        bitIf(m.alphaMode != scene::AlphaMode::Opaque, kHasCutOuts) |
                        bitIf(!m.doubleSided, kHasSingleSided) | bitIf(m.emits(), kHasEmitters) |
                        bitIf(m.normalTexture || m.clearcoatNormalTexture, kHasTangents);
    for (const auto slot : scene::kTextureSlots) {
        if (const auto& texture = m.*slot)
            features |= kHasTextures | bitIf(texture->uvSet != 0, kHasSecondUvs);
    }
    for (const auto slot : kLayerTextureSlots)
        features |= bitIf((m.*slot).has_value(), kHasLayerTextures);
    return features;
}

}  // namespace

uint32_t featuresOf(const scene::World& world) {
    uint32_t features = bitIf(!world.lights.empty(), kHasPunctualLights);
    for (const scene::Instance& instance : world.instances) {
        const scene::Mesh& mesh = *world.meshes[instance.mesh];
        features |= featuresOf(world.materials[instance.material]) |
                    bitIf(!mesh.normals.empty(), kHasNormals) |
                    bitIf(!mesh.colors.empty(), kHasVertexColors);
    }
    return features;
}

}  // namespace raypool::pack
