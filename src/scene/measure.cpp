#include "scene/measure.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <optional>
#include <vector>

#include "scene/extremes.hpp"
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

uint64_t countWithArea(const World& world, const Instance& instance) {
    uint64_t count = 0;
    forEachPlacedTriangle(world, instance, [&](const Corners& p) {
        if (glm::cross(p[1] - p[0], p[2] - p[0]) != glm::dvec3(0.0)) ++count;
    });
    return count;
}

}  // namespace

Box worldBox(const World& world) {
    const Extremes extremes(world);
    const auto [lo, hi] = extremes.box();
    return extremes.empty() ? Box{} : Box{lo, hi};
}

Bounds worldBounds(const World& world) {
    const Box box = worldBox(world);
    return {box.lo, box.hi};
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
    std::vector<std::optional<uint64_t>> countOfMesh(world.meshes.size());
    uint64_t count = 0;
    for (const Instance& instance : world.instances) {
        if (!glowing[world.meshes[instance.mesh].material]) continue;
        std::optional<uint64_t>& own = countOfMesh[instance.mesh];
        if (!own) own = countWithArea(world, {instance.mesh});
        const bool flattens = glm::determinant(instance.worldFromObject) == 0;
        count += flattens ? countWithArea(world, instance) : *own;
    }
    return count;
}

}  // namespace raypool::scene
