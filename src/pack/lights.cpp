#include "pack/lights.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>

#include "pack/light_tree.hpp"

namespace raypool::pack {
namespace {

double brightness(const glm::vec3& color) {
    return double{color.r} + color.g + color.b;
}

// Roughly, in linear light. It only steers samples, so every wrap is taken to repeat.
double texelBrightness(const scene::Bitmap& bitmap, const glm::vec2& uv) {
    const glm::uvec2 size(bitmap.width, bitmap.height);
    const glm::uvec2 place = glm::min(glm::uvec2(glm::fract(uv) * glm::vec2(size)), size - 1u);
    const size_t first = 4 * (size_t{place.y} * size.x + place.x);
    double sum = 0;
    for (size_t channel = first; channel < first + 3; ++channel) {
        uint16_t value = bitmap.rgba[channel] * 257;
        if (bitmap.bytesPerChannel == 2)
            std::memcpy(&value, &bitmap.rgba[2 * channel], sizeof(value));
        sum += std::pow(value / 65535.0, 2);
    }
    return sum / 3;
}

// Never 0, since the few texels that it reads may miss the bright ones.
double textureBrightness(const scene::World& world, const scene::Texture& texture,
                         const Attributes& attributes, const glm::uvec4& vertices) {
    constexpr int kSteps = 4;
    constexpr double kLeast = 0.002;
    const std::vector<glm::vec2>& uvs = attributes.uvs[texture.uvSet];
    const glm::mat3x2 corners(uvs[vertices.x], uvs[vertices.y], uvs[vertices.z]);
    double sum = 0;
    for (int i = 0; i < kSteps; ++i) {
        for (int j = 0; i + j < kSteps; ++j) {
            const glm::vec3 weights =
                (glm::vec3(i, j, kSteps - 1 - i - j) + 1.0f / 3) / float{kSteps};
            const glm::vec2 uv = texture.textureFromUv * glm::vec3(corners * weights, 1);
            if (std::isfinite(uv.x + uv.y))
                sum += texelBrightness(world.bitmaps[texture.bitmap], uv);
        }
    }
    return kLeast + 2 * sum / (kSteps * (kSteps + 1));
}

LightBounds emitterBounds(const scene::World& world, const PlacedGeometry& placed, uint32_t index) {
    const interop::Triangle& triangle = placed.top.triangles[index];
    const scene::Material& material = world.materials[triangle.material];
    const glm::dvec3 a(triangle.a);
    const glm::dvec3 normal = glm::cross(glm::dvec3(triangle.b) - a, glm::dvec3(triangle.c) - a);
    LightBounds light{.axis = material.emitsFromBack ? glm::dvec3(0.0) : glm::normalize(normal),
                      .power = 0.5 * glm::length(normal) * brightness(material.emission),
                      .leaf = index};
    for (const glm::vec3& corner : {triangle.a, triangle.b, triangle.c}) light.box.grow(corner);
    if (material.emissionTexture) {
        light.power *= textureBrightness(world, *material.emissionTexture,
                                         placed.geometry.attributes, placed.top.vertices[index]);
    }
    return light;
}

bool emits(const scene::World& world, const interop::Triangle& triangle) {
    return !(triangle.flags & interop::kTriangleIsPlacement) &&
           world.materials[triangle.material].emits();
}

interop::Lamp packLamp(const scene::Lamp& lamp, const glm::dvec3& centre) {
    interop::Lamp packed{.position = lamp.position - centre,
                         .inverseRange = lamp.range ? 1 / *lamp.range : 0,
                         .direction = lamp.direction,
                         .intensity = lamp.intensity,
                         .coneOffset = 1};
    if (lamp.kind == scene::LampKind::Spot) {
        const float cosOuter = std::cos(lamp.outerConeRadians);
        packed.coneScale = 1 / std::max(std::cos(lamp.innerConeRadians) - cosOuter, 0.001f);
        packed.coneOffset = -cosOuter * packed.coneScale;
    }
    return packed;
}

}  // namespace

Lights packLights(const scene::World& world, const PlacedGeometry& placed) {
    Lights lights;
    std::vector<LightBounds> bounds;
    for (uint32_t i = 0; i < placed.top.triangles.size(); ++i) {
        if (emits(world, placed.top.triangles[i]))
            bounds.push_back(emitterBounds(world, placed, i));
    }
    for (const scene::Lamp& lamp : world.lamps) {
        if (brightness(lamp.intensity) == 0) continue;
        const interop::Lamp packed = packLamp(lamp, placed.geometry.extent.centre);
        if (lamp.kind == scene::LampKind::Directional) {
            lights.suns.push_back(packed);
            continue;
        }
        bounds.push_back(
            {.box = {packed.position, packed.position},
             .axis = lamp.kind == scene::LampKind::Spot ? lamp.direction : glm::vec3(0.0f),
             .power = brightness(lamp.intensity),
             .leaf = interop::kLeafIsLamp | static_cast<uint32_t>(lights.lamps.size())});
        lights.lamps.push_back(packed);
    }

    lights.nodes = buildLightTree(bounds);
    lights.leaves.reserve(bounds.size());
    for (const LightBounds& light : bounds) lights.leaves.push_back(light.leaf);
    return lights;
}

void markEmitters(const Lights& lights, Soup& top) {
    for (uint32_t i = 0; i < lights.leaves.size(); ++i) {
        if (lights.leaves[i] < interop::kLeafIsLamp)
            top.triangles[lights.leaves[i]].flags |= i << interop::kTriangleLightShift;
    }
}

void followEmitters(const scene::World& world, const Geometry& geometry, Lights& lights) {
    if (lights.leaves.size() == lights.lamps.size()) return;
    for (uint32_t i = 0; i < geometry.triangles.size(); ++i) {
        const interop::Triangle& triangle = geometry.triangles[i];
        if (emits(world, triangle))
            lights.leaves[triangle.flags >> interop::kTriangleLightShift] = i;
    }
}

}  // namespace raypool::pack
