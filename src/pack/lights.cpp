#include "pack/lights.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtx/component_wise.hpp>
#include <glm/mat2x3.hpp>
#include <tuple>

#include "pack/doubled_emitters.hpp"
#include "pack/emitter_patches.hpp"
#include "pack/light_tree.hpp"
#include "pack/shape_tree.hpp"
#include "scene/measure.hpp"

namespace raypool::pack {
namespace {

double brightness(const glm::vec3& color) {
    return double{color.r} + color.g + color.b;
}

LightBounds emitterBounds(const scene::World& world, const interop::Triangle& triangle,
                          const LitPatch& patch) {
    const scene::Material& material = world.materials[triangle.slot];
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

bool isArea(const interop::PunctualLight& light) {
    return (light.flags & interop::kLightIsArea) != 0;
}

LightBounds punctualBounds(const interop::PunctualLight& light) {
    const glm::vec3 reach = glm::abs(light.halfWidth) + glm::abs(light.halfHeight) + light.radius;
    const double area = 4.0 * glm::length(light.halfWidth) * glm::length(light.halfHeight);
    return {.box = {light.position - reach, light.position + reach},
            .axis = light.coneScale > 0 || isArea(light) ? light.direction : glm::vec3(0.0f),
            .power = brightness(light.intensity) * (isArea(light) ? area : 1)};
}

interop::PunctualLight packPunctual(const scene::PunctualLight& light, const glm::dvec3& centre) {
    interop::PunctualLight packed{.position = light.position - centre,
                                  .inverseRange = light.range ? 1 / *light.range : 0,
                                  .direction = light.direction,
                                  .intensity = light.intensity,
                                  .coneOffset = 1,
                                  .halfWidth = light.halfWidth,
                                  .radius = light.radius,
                                  .halfHeight = light.halfHeight,
                                  .flags = light.visible ? interop::kLightIsVisible : 0};
    if (light.kind == scene::LightKind::Area) packed.flags |= interop::kLightIsArea;
    if (light.angleRadians > 0)
        packed.radius = std::max(2 * std::sin(light.angleRadians / 4), interop::kLeastChord);
    if (light.kind == scene::LightKind::Spot) {
        const float cosOuter = std::cos(light.outerConeRadians);
        packed.coneScale = 1 / std::max(std::cos(light.innerConeRadians) - cosOuter, 0.001f);
        packed.coneOffset = -cosOuter * packed.coneScale;
    }
    return packed;
}

// A bound on the rounding of an instance's transforms, as in shade/surface_point.glsl.
float slackOf(const Piece& piece, const interop::Instance& instance) {
    const auto absolute = [](const glm::mat3& m) {
        return glm::mat3(glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2]));
    };
    const Bounds box = scene::boundsOf(piece.mesh);
    const glm::vec3 middle = piece.spaceFromMesh * glm::dvec4(box.centre(), 1.0);
    const glm::vec3 offset = glm::abs(middle - instance.translation) +
                             absolute(glm::dmat3(piece.spaceFromMesh)) * (0.5f * box.extent());
    const glm::vec3 terms =
        absolute(instance.worldFromObject) * (absolute(instance.objectFromWorld) * offset);
    return 0x1p-20f * glm::compMax(terms + glm::abs(instance.translation));
}

// For each scene::Instance, an instance of the layout that holds it.
std::vector<uint32_t> holdersIn(const Layout& layout, size_t count) {
    std::vector<uint32_t> holders(count);
    for (uint32_t i = 0; i < layout.instances.size(); ++i) {
        const Layout::Instance& instance = layout.instances[i];
        for (size_t k = 0; k < layout.blases[instance.blas].pieces.size(); ++k)
            holders[layout.parts[instance.firstPart + k]] = i;
    }
    return holders;
}

// All that packLights reads of a material.
auto inputsOf(const scene::World& world, uint32_t material) {
    const scene::Material& m = world.materials[material];
    const auto map = m.emissionTexture.value_or(scene::Texture());
    const scene::Bitmap* bitmap = m.emissionTexture ? world.bitmaps[map.bitmap].get() : nullptr;
    return std::tuple(m.emission, m.emitsFromBack, m.alphaMode, m.baseColorTexture.has_value(),
                      bitmap, map.uvSet, map.textureFromUv, map.wrapU, map.wrapV, map.nearest);
}

Soup packEmitters(std::span<const Emitter> emitters) {
    std::vector<Piece> pieces;
    for (const Emitter& emitter : emitters) pieces.push_back(emitter.piece);
    Soup soup = packSoup(pieces, glm::dvec3(0.0),
                         interop::kWithFirstUvs | interop::kWithSecondUvs | interop::kWithColors);
    for (interop::Triangle& triangle : soup.triangles) {
        triangle.slack = emitters[triangle.slot].slack;
        triangle.slot = emitters[triangle.slot].material;
    }
    return soup;
}

}  // namespace

LightList listLights(const scene::World& world, const Layout& layout, const Instances& placed,
                     std::span<const uint32_t> emitters) {
    LightList list;
    const std::vector<uint32_t> holders = holdersIn(layout, world.instances.size());
    for (const uint32_t i : emitters) {
        const scene::Instance& instance = world.instances[i];
        const auto& mesh = world.meshes[instance.mesh];
        if (mesh->triangles.empty()) continue;
        Piece piece{mesh, instance.worldFromObject, 0,
                    static_cast<uint32_t>(mesh->triangles.size())};
        piece.spaceFromMesh[3] -= glm::dvec4(placed.extent.centre, 0.0);
        const float slack = placed.all.empty() ? 0 : slackOf(piece, placed.all[holders[i]]);
        list.emitters.push_back({std::move(piece), instance.material, slack});
    }
    for (const scene::PunctualLight& light : world.lights) {
        if (brightness(light.intensity) == 0) continue;
        (light.kind == scene::LightKind::Directional ? list.suns : list.punctual)
            .push_back(packPunctual(light, placed.extent.centre));
    }
    return list;
}

bool shineAlike(const scene::World& a, const LightList& ofA, const scene::World& b,
                const LightList& ofB) {
    const auto bytesOf = [](const LightList& list) {
        return std::as_bytes(std::span(list.punctual));
    };
    const auto wearsTheSame = [&](const Emitter& emitter) {
        return inputsOf(a, emitter.material) == inputsOf(b, emitter.material);
    };
    return ofA.emitters == ofB.emitters && std::ranges::equal(bytesOf(ofA), bytesOf(ofB)) &&
           std::ranges::all_of(ofA.emitters, wearsTheSame);
}

Lights packLights(const scene::World& world, const LightList& list) {
    Lights lights{packEmitters(list.emitters)};
    const std::vector<interop::Triangle>& triangles = lights.emitters.triangles;
    const std::vector<uint32_t> originals = findOriginalEmitters(world, triangles);
    std::vector<uint32_t> sampled;
    for (uint32_t i = 0; i < triangles.size(); ++i) {
        if (originals[i] == i && hasArea(triangles[i])) sampled.push_back(i);
    }
    Patches patches = splitIntoPatches(world, lights.emitters, sampled);

    std::vector<LightBounds> leaves;
    leaves.reserve(patches.lit.size() + list.punctual.size());
    for (const LitPatch& patch : patches.lit)
        leaves.push_back(emitterBounds(world, triangles[patch.piece.source], patch));
    for (const interop::PunctualLight& light : list.punctual)
        leaves.push_back(punctualBounds(light));
    for (uint32_t i = 0; i < leaves.size(); ++i) leaves[i].leaf = i;
    lights.nodes = buildLightTree(leaves);

    lights.quadtrees = std::move(patches.quadtrees);
    const auto litCount = static_cast<uint32_t>(patches.lit.size());
    std::vector<LightBounds> shapes;
    for (const LightBounds& light : leaves) {
        if (light.leaf < litCount) {
            const LitPatch& patch = patches.lit[light.leaf];
            lights.quadtrees[patch.node] = static_cast<uint32_t>(lights.patches.size());
            lights.patches.push_back(patch.piece);
        } else {
            const interop::PunctualLight& lamp = list.punctual[light.leaf - litCount];
            if (lamp.radius > 0 || isArea(lamp))
                shapes.emplace_back(light).leaf = static_cast<uint32_t>(lights.patches.size());
            lights.patches.push_back(
                {.source = interop::kSourceIsPunctual | (light.leaf - litCount)});
        }
    }
    lights.shapes = buildShapeTree(shapes);
    // A ray that meets a copy has found the light that its original stands for.
    for (uint32_t i = 0; i < triangles.size(); ++i)
        lights.quadtrees[i] = lights.quadtrees[originals[i]];
    return lights;
}

}  // namespace raypool::pack
