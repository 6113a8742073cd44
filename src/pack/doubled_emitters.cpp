#include "pack/doubled_emitters.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace raypool::pack {
namespace {

using Corner = std::array<float, 3>;

struct Emitter {
    std::array<Corner, 3> corners;
    uint32_t material;
    uint32_t id;
    uint32_t place;
};

// From the least corner on. The winding is kept unless both sides look alike.
std::array<Corner, 3> cornersInOrder(const interop::Triangle& t, const scene::Material& material) {
    std::array corners{Corner{t.a.x, t.a.y, t.a.z}, Corner{t.b.x, t.b.y, t.b.z},
                       Corner{t.c.x, t.c.y, t.c.z}};
    if (material.emitsFromBack && !material.emissionTexture && !material.baseColorTexture) {
        std::ranges::sort(corners);
    } else {
        std::ranges::rotate(corners, std::ranges::min_element(corners));
    }
    return corners;
}

}  // namespace

std::vector<uint32_t> findDoubledEmitters(const scene::World& world,
                                          std::span<const interop::Triangle> triangles) {
    if (std::ranges::none_of(world.materials, &scene::Material::emits)) return {};
    std::vector<Emitter> emitters;
    for (uint32_t i = 0; i < triangles.size(); ++i) {
        const interop::Triangle& triangle = triangles[i];
        if (triangle.flags & (interop::kTriangleIsPlacement | interop::kTriangleCutOut)) continue;
        const scene::Material& material = world.materials[triangle.material];
        if (material.emits())
            emitters.push_back(
                {cornersInOrder(triangle, material), triangle.material, triangle.id, i});
    }
    tbb::parallel_sort(emitters, [](const Emitter& a, const Emitter& b) {
        return std::tie(a.corners, a.material, a.id) < std::tie(b.corners, b.material, b.id);
    });
    std::vector<uint32_t> doubled;
    for (size_t i = 1; i < emitters.size(); ++i) {
        const Emitter& before = emitters[i - 1];
        if (emitters[i].corners == before.corners && emitters[i].material == before.material)
            doubled.push_back(emitters[i].place);
    }
    return doubled;
}

}  // namespace raypool::pack
