#include "pack/lights.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>
#include <unordered_map>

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

LightBounds emitterBounds(const scene::World& world, const Geometry& geometry, uint32_t index) {
    const interop::Triangle& triangle = geometry.triangles[index];
    const scene::Material& material = world.materials[triangle.material];
    const glm::dvec3 a(triangle.a);
    const glm::dvec3 normal = glm::cross(glm::dvec3(triangle.b) - a, glm::dvec3(triangle.c) - a);
    LightBounds light{.axis = material.emitsFromBack ? glm::dvec3(0.0) : glm::normalize(normal),
                      .power = 0.5 * glm::length(normal) * brightness(material.emission),
                      .leaf = index};
    for (const glm::vec3& corner : {triangle.a, triangle.b, triangle.c}) light.box.grow(corner);
    if (material.emissionTexture) {
        light.power *= textureBrightness(world, *material.emissionTexture, geometry.attributes,
                                         geometry.vertices[index]);
    }
    return light;
}

bool emits(const scene::World& world, const interop::Triangle& triangle) {
    return !(triangle.flags & interop::kTriangleIsPlacement) &&
           world.materials[triangle.material].emits();
}

// In the scene's order, so that the geometry's tree cannot change which light a path draws.
std::vector<LightBounds> emitterBounds(const scene::World& world, const Geometry& geometry) {
    std::vector<LightBounds> lights;
    for (uint32_t i = 0; i < geometry.triangles.size(); ++i) {
        if (emits(world, geometry.triangles[i]))
            lights.push_back(emitterBounds(world, geometry, i));
    }
    const auto idOf = [&](const LightBounds& light) { return geometry.triangles[light.leaf].id; };
    std::ranges::sort(lights, {}, idOf);
    // A tree may hold a triangle in several leaves.
    const auto same = [&](const LightBounds& a, const LightBounds& b) {
        return idOf(a) == idOf(b);
    };
    lights.erase(std::unique(lights.begin(), lights.end(), same), lights.end());
    return lights;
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

Lights packLights(const scene::World& world, Geometry& geometry) {
    Lights lights;
    std::vector<LightBounds> bounds = emitterBounds(world, geometry);
    for (const scene::Lamp& lamp : world.lamps) {
        if (brightness(lamp.intensity) == 0) continue;
        const interop::Lamp packed = packLamp(lamp, geometry.extent.centre);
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
    std::unordered_map<uint32_t, uint32_t> leafOfId;
    for (uint32_t i = 0; i < bounds.size(); ++i) {
        const uint32_t leaf = lights.leaves.emplace_back(bounds[i].leaf);
        if (leaf < interop::kLeafIsLamp) leafOfId[geometry.triangles[leaf].id] = i;
    }
    for (interop::Triangle& triangle : geometry.triangles) {
        if (emits(world, triangle))
            triangle.flags |= leafOfId[triangle.id] << interop::kTriangleLightShift;
    }
    return lights;
}

}  // namespace raypool::pack
