#include "pack/instances.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/box.hpp"
#include "scene/ranks.hpp"

namespace raypool::pack {
namespace {

// Around `bounds` under a transform. The margin covers a ray's rounding on its way back.
scene::Box boxAround(const Bounds& bounds, const glm::dmat3& linear, const glm::dvec3& shift) {
    const glm::dmat3 reach(glm::abs(linear[0]), glm::abs(linear[1]), glm::abs(linear[2]));
    const glm::dvec3 middle(bounds.centre());
    glm::dvec3 half = reach * (0.5 * glm::dvec3(bounds.extent()));
    half += 1e-6 * (glm::length(half + reach * glm::abs(middle)) + glm::abs(shift));
    return {linear * middle + shift - half, linear * middle + shift + half};
}

uint32_t partFlags(const scene::Material& material) {
    return (material.doubleSided ? 0 : interop::kPartSingleSided) |
           (material.alphaMode == scene::AlphaMode::Opaque ? 0 : interop::kPartCutOut) |
           (material.isPane() ? interop::kPartPane : 0) |
           (material.isGlass() ? interop::kPartGlass : 0) |
           (material.isGlass() && material.solid ? interop::kPartSolid : 0);
}

}  // namespace

Instances placeInstances(const Layout& layout, std::span<const BlasExtent> blases) {
    if (layout.isFlat()) return {blases.front()};
    const auto originOf = [&](const Layout::Instance& instance) {
        return glm::dvec3(instance.worldFromBlas * glm::dvec4(blases[instance.blas].centre, 1.0));
    };
    scene::Box all;
    for (const Layout::Instance& instance : layout.instances) {
        const Bounds& bounds = blases[instance.blas].bounds;
        if (bounds.empty()) continue;
        const scene::Box box =
            boxAround(bounds, glm::dmat3(instance.worldFromBlas), originOf(instance));
        all.grow(box.lo);
        all.grow(box.hi);
        if (glm::clamp(glm::dvec3(0.0), all.lo, all.hi) == glm::dvec3(0.0)) break;
    }

    Instances placed;
    placed.all.reserve(layout.instances.size());
    placed.leaves.reserve(layout.instances.size());
    if (!all.empty()) placed.extent.centre = glm::clamp(glm::dvec3(0.0), all.lo, all.hi);
    for (const Layout::Instance& instance : layout.instances) {
        const glm::dmat3 linear(instance.worldFromBlas);
        const glm::dvec3 translation = originOf(instance) - placed.extent.centre;
        if (const Bounds& bounds = blases[instance.blas].bounds; !bounds.empty()) {
            const scene::Box box = boxAround(bounds, linear, translation);
            placed.leaves.push_back({.a = box.lo,
                                     .primitive = static_cast<uint32_t>(placed.all.size()),
                                     .b = box.hi,
                                     .c = box.hi});
            placed.extent.bounds.grow(Bounds{box.lo, box.hi});
        }
        placed.all.push_back({translation, instance.firstPart, glm::inverse(linear), linear});
    }
    return placed;
}

Parts packParts(const scene::World& world, const Layout& layout) {
    const std::vector<uint32_t> ranks = scene::ranksBySize(world);
    std::vector<uint32_t> byRank(ranks.size());
    for (uint32_t i = 0; i < ranks.size(); ++i) byRank[ranks[i]] = i;

    Parts parts;
    std::vector<interop::Part> ofInstance(ranks.size());
    uint32_t nextId = 0;
    uint32_t nextEmitter = 0;
    for (const uint32_t i : byRank) {
        const scene::Instance& instance = world.instances[i];
        const scene::Material& material = world.materials[instance.material];
        const auto triangles = static_cast<uint32_t>(world.meshes[instance.mesh]->triangles.size());
        ofInstance[i] = {instance.material, partFlags(material), nextId, instance.object};
        nextId += triangles;
        if (!material.emits()) continue;
        ofInstance[i].flags |= nextEmitter << interop::kPartEmitterShift;
        nextEmitter += triangles;
        parts.emitters.push_back(i);
    }
    parts.all.reserve(layout.parts.size());
    for (const uint32_t instance : layout.parts) parts.all.push_back(ofInstance[instance]);
    return parts;
}

}  // namespace raypool::pack
