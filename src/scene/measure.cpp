#include "scene/measure.hpp"

#include <glm/geometric.hpp>
#include <optional>
#include <vector>

#include "scene/placed.hpp"

namespace raypool::scene {
namespace {

bool isBlack(const Bitmap& bitmap) {
    for (size_t byte = 0; byte < bitmap.rgba.size(); ++byte) {
        const bool isAlpha = byte / bitmap.bytesPerChannel % 4 == 3;
        if (bitmap.rgba[byte] != 0 && !isAlpha) return false;
    }
    return true;
}

std::vector<bool> findGlowingMaterials(const World& world) {
    std::vector<std::optional<bool>> blackBitmaps(world.bitmaps.size());  // each is read once
    std::vector<bool> glowing;
    for (const Material& material : world.materials) {
        bool glows = material.emits();
        if (glows && material.emissionTexture) {
            const uint32_t bitmap = material.emissionTexture->bitmap;
            std::optional<bool>& black = blackBitmaps[bitmap];
            if (!black) black = isBlack(world.bitmaps[bitmap]);
            glows = !*black;
        }
        glowing.push_back(glows);
    }
    return glowing;
}

}  // namespace

Bounds worldBounds(const World& world) {
    Bounds bounds;
    forEachPlacedCorner(world, [&](const glm::dvec3& corner) { bounds.grow(glm::vec3(corner)); });
    return bounds;
}

uint64_t countTriangles(const World& world) {
    uint64_t count = 0;
    for (const Instance& instance : world.instances) {
        count += world.meshes[instance.mesh].triangles.size();
    }
    return count;
}

uint64_t countEmissiveTriangles(const World& world) {
    const std::vector<bool> glowing = findGlowingMaterials(world);
    uint64_t count = 0;
    for (const Instance& instance : world.instances) {
        if (!glowing[world.meshes[instance.mesh].material]) continue;
        forEachPlacedTriangle(world, instance, [&](const Corners& p) {
            if (glm::cross(p[1] - p[0], p[2] - p[0]) != glm::dvec3(0.0)) ++count;
        });
    }
    return count;
}

}  // namespace raypool::scene
