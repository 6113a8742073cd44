#include "scene/overrides.hpp"

#include <map>

namespace raypool::scene {
namespace {

// Unlike clear(), this gives the memory back.
template <typename Container>
void discard(Container& values) {
    values = Container();
}

void keepShapeOnly(Shared<Mesh>& shared) {
    Mesh& mesh = shared.edit();
    discard(mesh.colors);
    discard(mesh.uvs);
    discard(mesh.tangents);
}

}  // namespace

Material clayOf(const Material& material, float albedo) {
    return {.name = material.name, .baseColor = {albedo, albedo, albedo, 1}, .specular = 0};
}

Shared<Mesh> withoutColors(const Shared<Mesh>& mesh) {
    if (mesh->colors.empty()) return mesh;
    return mesh.derived([&] {
        Mesh plain = *mesh;
        discard(plain.colors);
        return Shared(std::move(plain));
    });
}

void makeClay(World& world, Rig& rig, float albedo) {
    // Each material keeps its place, so that instances' indices stay right.
    for (Material& material : world.materials) material = clayOf(material, albedo);
    for (Shared<Mesh>& mesh : world.meshes) keepShapeOnly(mesh);
    for (Deformer& deformer : rig.deformers) keepShapeOnly(deformer.base);
    discard(world.bitmaps);
}

void turnLightsOff(World& world) {
    world.lights.clear();
    for (Material& material : world.materials) {
        material.emission = glm::vec3(0.0f);
        material.emissionTexture.reset();
    }
}

void makeFlatShaded(World& world) {
    for (Shared<Mesh>& mesh : world.meshes) {
        if (mesh->normals.empty() && mesh->tangents.empty()) continue;
        mesh = mesh.derived([&] {
            return Shared(Mesh{
                mesh->name, mesh->triangles, mesh->positions, {}, {}, mesh->uvs, mesh->colors});
        });
    }
}

void applyVariant(World& world, const Variant& variant) {
    std::map<uint32_t, uint32_t> materialOfMesh;
    for (const auto& [mesh, material] : variant.swaps) materialOfMesh[mesh] = material;
    for (Instance& instance : world.instances) {
        const auto swap = materialOfMesh.find(instance.mesh);
        if (swap != materialOfMesh.end()) instance.material = swap->second;
    }
}

std::vector<MaterialUse> materialUses(const World& world, const Rig& rig,
                                      std::span<const Variant> variants) {
    std::vector<MaterialUse> uses;
    for (const Instance& instance :
         rig.whenAllVisible ? rig.whenAllVisible->instances : world.instances) {
        uses.push_back({instance.mesh, instance.material});
    }
    for (const Variant& variant : variants) {
        uses.insert(uses.end(), variant.swaps.begin(), variant.swaps.end());
    }
    return uses;
}

}  // namespace raypool::scene
