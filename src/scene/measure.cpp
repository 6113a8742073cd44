#include "scene/measure.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <optional>

#include "scene/extremes.hpp"
#include "scene/placed.hpp"

namespace raypool::scene {
namespace {

bool isBlack(const Shared<Bitmap>& bitmap) {
    return bitmap.derived([&] {
        for (size_t byte = 0; byte < bitmap->rgba.size(); ++byte) {
            const bool isAlpha = byte / bitmap->bytesPerChannel % 4 == 3;
            if (bitmap->rgba[byte] != 0 && !isAlpha) return false;
        }
        return true;
    });
}

bool glows(const World& world, const Material& material) {
    const std::optional<Texture>& texture = material.emissionTexture;
    return material.emits() && !(texture && isBlack(world.bitmaps[texture->bitmap]));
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
    if (!world.deformations.empty()) return worldBox(baked(world));
    const Extremes extremes(world);
    const auto [lo, hi] = extremes.box();
    return extremes.empty() ? Box{} : Box{lo, hi};
}

uint64_t countTriangles(const World& world) {
    uint64_t count = 0;
    for (const Instance& instance : world.instances) {
        count += world.meshes[instance.mesh]->triangles.size();
    }
    return count;
}

uint64_t countEmissiveTriangles(const World& world) {
    uint64_t count = 0;
    for (const Instance& instance : world.instances) {
        if (!glows(world, world.materials[instance.material])) continue;
        const auto countOwn = [&] { return countWithArea(world, {instance.mesh}); };
        const bool flattens = glm::determinant(instance.worldFromObject) == 0;
        count += flattens ? countWithArea(world, instance)
                          : world.meshes[instance.mesh].derived(countOwn);
    }
    return count;
}

}  // namespace raypool::scene
