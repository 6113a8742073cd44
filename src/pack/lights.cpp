#include "pack/lights.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat2x3.hpp>

#include "pack/emitter_patches.hpp"
#include "pack/light_tree.hpp"

namespace raypool::pack {
namespace {

double brightness(const glm::vec3& color) {
    return double{color.r} + color.g + color.b;
}

LightBounds emitterBounds(const scene::World& world, const interop::Triangle& triangle,
                          const LitPatch& patch) {
    const scene::Material& material = world.materials[triangle.material];
    const glm::dvec3 a(triangle.a);
    const glm::dmat2x3 edges(glm::dvec3(triangle.b) - a, glm::dvec3(triangle.c) - a);
    const glm::dvec3 normal = glm::cross(edges[0], edges[1]);
    const float scale = patch.piece.scale;
    LightBounds light{.axis = material.emitsFromBack ? glm::dvec3(0.0) : glm::normalize(normal),
                      .power = 0.5 * glm::length(normal) * scale * scale *
                               brightness(material.emission) * patch.brightness};
    for (const glm::vec2& corner : {glm::vec2(0), glm::vec2(scale, 0), glm::vec2(0, scale)})
        light.box.grow(a + edges * glm::dvec2(patch.piece.corner + corner));
    return light;
}

LightBounds punctualBounds(const interop::PunctualLight& lamp) {
    return {.box = {lamp.position, lamp.position},
            .axis = lamp.coneScale > 0 ? lamp.direction : glm::vec3(0.0f),
            .power = brightness(lamp.intensity)};
}

bool emits(const scene::World& world, const interop::Triangle& triangle) {
    return !(triangle.flags & interop::kTriangleIsPlacement) &&
           world.materials[triangle.material].emits();
}

interop::PunctualLight packPunctual(const scene::PunctualLight& lamp, const glm::dvec3& centre) {
    interop::PunctualLight packed{.position = lamp.position - centre,
                                  .inverseRange = lamp.range ? 1 / *lamp.range : 0,
                                  .direction = lamp.direction,
                                  .intensity = lamp.intensity,
                                  .coneOffset = 1};
    if (lamp.kind == scene::LightKind::Spot) {
        const float cosOuter = std::cos(lamp.outerConeRadians);
        packed.coneScale = 1 / std::max(std::cos(lamp.innerConeRadians) - cosOuter, 0.001f);
        packed.coneOffset = -cosOuter * packed.coneScale;
    }
    return packed;
}

// Adds the sources and the punctual lights. Returns whether an emitter has a map.
bool listLights(const scene::World& world, const PlacedGeometry& placed, Lights& lights) {
    bool hasMaps = false;
    for (uint32_t i = 0; i < placed.top.triangles.size(); ++i) {
        const interop::Triangle& triangle = placed.top.triangles[i];
        if (!emits(world, triangle)) continue;
        lights.sources.push_back(i);
        hasMaps |= world.materials[triangle.material].emissionTexture.has_value();
    }
    for (const scene::PunctualLight& lamp : world.lights) {
        if (brightness(lamp.intensity) == 0) continue;
        const bool isSun = lamp.kind == scene::LightKind::Directional;
        if (!isSun)
            lights.sources.push_back(interop::kSourceIsPunctual |
                                     static_cast<uint32_t>(lights.punctual.size()));
        (isSun ? lights.suns : lights.punctual)
            .push_back(packPunctual(lamp, placed.geometry.extent.centre));
    }
    return hasMaps;
}

}  // namespace

Lights packLights(const scene::World& world, const PlacedGeometry& placed) {
    Lights lights;
    const bool hasMaps = listLights(world, placed, lights);
    Patches patches = splitIntoPatches(world, placed, lights.sources);
    std::vector<LightBounds> bounds;
    for (const LitPatch& patch : patches.lit) {
        const uint32_t source = lights.sources[patch.piece.source];
        bounds.push_back(
            source < interop::kSourceIsPunctual
                ? emitterBounds(world, placed.top.triangles[source], patch)
                : punctualBounds(lights.punctual[source - interop::kSourceIsPunctual]));
        bounds.back().leaf = static_cast<uint32_t>(bounds.size() - 1);
    }
    lights.nodes = buildLightTree(bounds);
    lights.leafCount = static_cast<uint32_t>(bounds.size());

    if (hasMaps) {
        lights.quadtrees = std::move(patches.quadtrees);
        for (const LightBounds& light : bounds) {
            const LitPatch& patch = patches.lit[light.leaf];
            lights.quadtrees[patch.node] = static_cast<uint32_t>(lights.patches.size());
            lights.patches.push_back(patch.piece);
        }
    } else {
        // Each patch is a whole source, so putting those in the leaves' order saves two lookups.
        const std::vector<uint32_t> listed = lights.sources;
        for (size_t i = 0; i < bounds.size(); ++i) lights.sources[i] = listed[bounds[i].leaf];
    }
    return lights;
}

void markEmitters(const Lights& lights, Soup& top) {
    for (uint32_t i = 0; i < lights.sources.size(); ++i) {
        if (lights.sources[i] < interop::kSourceIsPunctual)
            top.triangles[lights.sources[i]].flags |= i << interop::kTriangleLightShift;
    }
}

void followEmitters(const scene::World& world, const Geometry& geometry, Lights& lights) {
    if (lights.sources.size() == lights.punctual.size()) return;
    for (uint32_t i = 0; i < geometry.triangles.size(); ++i) {
        const interop::Triangle& triangle = geometry.triangles[i];
        if (emits(world, triangle))
            lights.sources[triangle.flags >> interop::kTriangleLightShift] = i;
    }
}

}  // namespace raypool::pack
