#include "support/worlds.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>
#include <numbers>
#include <random>
#include <utility>

namespace raypool::test {

scene::Mesh quad(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up) {
    scene::Mesh mesh;
    mesh.positions = {centre - right - up, centre + right - up, centre + right + up,
                      centre - right + up};
    mesh.uvs[0] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
    return mesh;
}

scene::Mesh quadWithTangents(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up) {
    scene::Mesh mesh = quad(centre, right, up);
    mesh.normals.assign(4, glm::normalize(glm::cross(right, up)));
    mesh.tangents.assign(4, glm::vec4(glm::normalize(right), 1));
    return mesh;
}

scene::Mesh box(const glm::vec3& lo, const glm::vec3& hi) {
    const glm::mat3 axes(1.0f);
    scene::Mesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0f, 1.0f}) {
            const scene::Mesh face =
                quad(side * axes[axis], side * axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
            const auto first = static_cast<uint32_t>(mesh.positions.size());
            for (const glm::uvec3& corners : face.triangles) {
                mesh.triangles.push_back(corners + first);
            }
            // Choosing, not computing, each coordinate makes the faces meet exactly.
            for (const glm::vec3& corner : face.positions) {
                mesh.positions.push_back(glm::mix(lo, hi, glm::greaterThan(corner, glm::vec3(0))));
            }
            mesh.uvs[0].insert(mesh.uvs[0].end(), face.uvs[0].begin(), face.uvs[0].end());
        }
    }
    return mesh;
}

scene::Mesh sphere(const glm::vec3& centre, float radius, uint32_t segments, uint32_t rings) {
    scene::Mesh mesh;
    for (uint32_t ring = 0; ring <= rings; ++ring) {
        for (uint32_t segment = 0; segment <= segments; ++segment) {
            // The seam's and the poles' copies of a point are equal to the last bit.
            const double theta = std::numbers::pi * ring / rings;
            const double phi = 2 * std::numbers::pi * (segment % segments) / segments;
            const double sinTheta = ring == rings ? 0.0 : std::sin(theta);
            const glm::vec3 normal(sinTheta * std::sin(phi), std::cos(theta),
                                   sinTheta * std::cos(phi));
            mesh.positions.push_back(centre + radius * normal);
            mesh.normals.push_back(normal);
            mesh.tangents.emplace_back(std::cos(phi), 0, -std::sin(phi), 1);
            mesh.uvs[0].push_back(glm::vec2(segment, ring) / glm::vec2(segments, rings));
            if (ring == rings || segment == segments) continue;
            const uint32_t here = ring * (segments + 1) + segment;
            const uint32_t below = here + segments + 1;
            if (ring + 1 < rings) mesh.triangles.emplace_back(here, below, below + 1);
            if (ring > 0) mesh.triangles.emplace_back(here, below + 1, here + 1);
        }
    }
    return mesh;
}

scene::Mesh insideOut(scene::Mesh mesh) {
    for (glm::uvec3& corners : mesh.triangles) std::swap(corners.y, corners.z);
    for (glm::vec3& normal : mesh.normals) normal = -normal;
    return mesh;
}

scene::Material lambert(const glm::vec3& albedo) {
    return {.baseColor = glm::vec4(albedo, 1), .specular = 0};
}

scene::Material plastic(const glm::vec3& color, float roughness) {
    return {.baseColor = glm::vec4(color, 1), .roughness = roughness};
}

scene::Material metal(const glm::vec3& color, float roughness) {
    return {.baseColor = glm::vec4(color, 1), .metallic = 1, .roughness = roughness};
}

scene::Material emitter(const glm::vec3& radiance) {
    return {.baseColor = {0, 0, 0, 1}, .specular = 0, .emission = radiance};
}

scene::Material unlit(const glm::vec3& color) {
    return {.baseColor = glm::vec4(color, 1), .unlit = true};
}

scene::Material thinGlass(const glm::vec3& color, float roughness) {
    return {.baseColor = glm::vec4(color, 1), .roughness = roughness, .transmission = 1};
}

scene::Material solidGlass(const glm::vec3& color, float ior, float roughness) {
    scene::Material glass = thinGlass(color, roughness);
    glass.ior = ior;
    glass.solid = true;
    return glass;
}

scene::Bitmap bitmap(uint32_t width, uint32_t height, const std::vector<glm::uvec4>& texels,
                     uint32_t bytesPerChannel) {
    assert(texels.size() == size_t{width} * height);
    scene::Bitmap result{.width = width, .height = height, .bytesPerChannel = bytesPerChannel};
    if (bytesPerChannel == 1) {
        for (const glm::uvec4& texel : texels) {
            for (int c = 0; c < 4; ++c) result.rgba.push_back(static_cast<uint8_t>(texel[c]));
        }
    } else {
        const std::vector<glm::u16vec4> words(texels.begin(), texels.end());
        result.rgba.resize(words.size() * sizeof(glm::u16vec4));
        std::memcpy(result.rgba.data(), words.data(), result.rgba.size());
    }
    return result;
}

scene::Bitmap randomBitmap(uint32_t width, uint32_t height, uint32_t seed, const glm::uvec4& lo,
                           const glm::uvec4& hi) {
    std::mt19937 random(seed);
    std::vector<glm::uvec4> texels(size_t{width} * height);
    for (glm::uvec4& texel : texels) {
        for (int c = 0; c < 4; ++c) texel[c] = lo[c] + random() % (hi[c] - lo[c] + 1);
    }
    return bitmap(width, height, texels);
}

Environment environmentMap(uint32_t width, uint32_t height, const std::vector<glm::vec3>& texels) {
    assert(texels.size() == size_t{width} * height);
    Image map{.width = width, .height = height};
    for (const glm::vec3& texel : texels) {
        map.rgba.insert(map.rgba.end(), {texel.r, texel.g, texel.b, 1.0f});
    }
    return std::make_shared<const Image>(std::move(map));
}

uint32_t add(scene::World& world, scene::Mesh mesh, const scene::Material& material,
             const glm::dmat4& worldFromObject) {
    const auto index = static_cast<uint32_t>(world.meshes.size());
    world.instances.push_back({.mesh = index,
                               .worldFromObject = worldFromObject,
                               .object = static_cast<uint32_t>(world.instances.size()),
                               .material = static_cast<uint32_t>(world.materials.size())});
    world.materials.push_back(material);
    world.meshes.emplace_back(std::move(mesh));
    return index;
}

void addCopy(scene::World& world, uint32_t mesh, const glm::dmat4& worldFromObject,
             uint32_t object) {
    const uint32_t material =
        std::ranges::find(world.instances, mesh, &scene::Instance::mesh)->material;
    world.instances.push_back({mesh, worldFromObject, object, /*isProp=*/false, material});
}

scene::Texture addTexture(scene::World& world, scene::Bitmap bitmap) {
    world.bitmaps.emplace_back(std::move(bitmap));
    return {.bitmap = static_cast<uint32_t>(world.bitmaps.size() - 1)};
}

scene::World glowingRoom(float albedo) {
    scene::Material wall = lambert(glm::vec3(albedo));
    wall.emission = glm::vec3(1);
    scene::World world;
    add(world, insideOut(box(glm::vec3(-1), glm::vec3(1))), wall);
    return world;
}

}  // namespace raypool::test
