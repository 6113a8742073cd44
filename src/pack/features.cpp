#include "pack/features.hpp"

#include "interop/features.h"

namespace raypool::pack {
namespace {

using namespace interop;

uint32_t featuresOf(const scene::Material& material) {
    uint32_t features = 0;
    if (material.metallic > 0 || material.specular > 0) features |= kHasSpecular;
    if (material.alphaMode != scene::AlphaMode::Opaque) features |= kHasCutOuts;
    if (!material.doubleSided) features |= kHasSingleSided;
    if (material.emits()) features |= kHasEmitters;
    if (material.normalTexture) features |= kHasNormalMaps;
    for (const auto& texture : {material.baseColorTexture, material.metallicRoughnessTexture,
                                material.normalTexture, material.emissionTexture}) {
        if (texture) features |= kHasTextures | (texture->uvSet == 0 ? 0 : kHasSecondUvs);
    }
    return features;
}

}  // namespace

uint32_t featuresOf(const scene::World& world) {
    uint32_t features = 0;
    for (const scene::Instance& instance : world.instances) {
        const scene::Mesh& mesh = world.meshes[instance.mesh];
        features |= featuresOf(world.materials[mesh.material]);
        if (!mesh.normals.empty()) features |= kHasNormals;
        if (!mesh.colors.empty()) features |= kHasVertexColors;
    }
    return features;
}

}  // namespace raypool::pack
