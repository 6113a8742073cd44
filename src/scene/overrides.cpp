#include "scene/overrides.hpp"

#include <utility>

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

void turnLightsOff(World& world) {
    world.lights.clear();
    for (Material& material : world.materials) {
        material.emission = glm::vec3(0.0f);
        material.emissionTexture.reset();
    }
}

std::vector<VertexFrames> makeFlatShaded(World& world) {
    std::vector<VertexFrames> frames;
    frames.reserve(world.meshes.size());
    for (Mesh& mesh : world.meshes) {
        frames.push_back({std::exchange(mesh.normals, {}), std::exchange(mesh.tangents, {})});
    }
    return frames;
}

void restoreFrames(World& world, std::span<const VertexFrames> frames) {
    for (size_t i = 0; i < frames.size(); ++i) {
        world.meshes[i].normals = frames[i].normals;
        world.meshes[i].tangents = frames[i].tangents;
    }
}

}  // namespace raypool::scene
