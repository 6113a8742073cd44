#include "scene/overrides.hpp"

namespace raypool::scene {
namespace {

// Unlike clear(), this gives the memory back.
template <typename Container>
void discard(Container& values) {
    values = Container();
}

}  // namespace

void makeClay(World& world, float albedo) {
    // Each material keeps its place, so that meshes' indices stay right.
    for (Material& material : world.materials) {
        material = {.name = material.name, .baseColor = {albedo, albedo, albedo, 1}, .specular = 0};
    }
    for (Mesh& mesh : world.meshes) {
        discard(mesh.colors);
        discard(mesh.uvs);
        discard(mesh.tangents);
    }
    discard(world.bitmaps);
}

void makeFlatShaded(World& world) {
    for (Mesh& mesh : world.meshes) {
        discard(mesh.normals);
        discard(mesh.tangents);
    }
}

}  // namespace raypool::scene
