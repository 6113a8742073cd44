#include "pack/doubled_emitters.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace raypool::pack {
namespace {

using Corner = std::array<float, 3>;

struct EmittingFace {
    std::array<Corner, 3> corners;
    uint32_t material;
    uint32_t place;
};

// From the least corner on. The winding is kept unless both sides look alike.
std::array<Corner, 3> cornersInOrder(const interop::Triangle& t, const scene::Material& material) {
    std::array corners{Corner{t.a.x, t.a.y, t.a.z}, Corner{t.b.x, t.b.y, t.b.z},
                       Corner{t.c.x, t.c.y, t.c.z}};
    if (material.emitsFromBack && !material.emissionTexture && !material.baseColorTexture) {
        std::ranges::sort(corners);
    } else {
        std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
    }
    return corners;
}

}  // namespace

std::vector<uint32_t> findOriginalEmitters(const scene::World& world,
                                           std::span<const interop::Triangle> triangles) {
    std::vector<EmittingFace> faces;
    for (uint32_t i = 0; i < triangles.size(); ++i) {
        const scene::Material& material = world.materials[triangles[i].slot];
        if (material.alphaMode == scene::AlphaMode::Opaque)
            faces.push_back({cornersInOrder(triangles[i], material), triangles[i].slot, i});
    }
    tbb::parallel_sort(faces, [](const EmittingFace& a, const EmittingFace& b) {
        return std::tie(a.corners, a.material, a.place) < std::tie(b.corners, b.material, b.place);
    });
    std::vector<uint32_t> originals(triangles.size());
    std::iota(originals.begin(), originals.end(), 0);
    for (size_t i = 1; i < faces.size(); ++i) {
        const EmittingFace& before = faces[i - 1];
        if (faces[i].corners == before.corners && faces[i].material == before.material)
            originals[faces[i].place] = originals[before.place];
    }
    return originals;
}

}  // namespace raypool::pack
