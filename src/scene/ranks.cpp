#include "scene/ranks.hpp"

#include <algorithm>
#include <glm/gtx/norm.hpp>
#include <numeric>

#include "core/bounds.hpp"

namespace raypool::scene {

std::vector<uint32_t> ranksBySize(const World& world) {
    std::vector<glm::dvec3> extents;
    for (const Shared<Mesh>& mesh : world.meshes) {
        const Bounds box = boundsOf(mesh);
        extents.emplace_back(box.empty() ? glm::vec3(0.0f) : box.extent());
    }
    // The square of the box's diagonal, which turning an instance leaves as it is.
    std::vector<float> sizes;
    for (const Instance& instance : world.instances) {
        double size = 0;
        for (int axis = 0; axis < 3; ++axis) {
            size += glm::length2(extents[instance.mesh][axis] * instance.worldFromObject[axis]);
        }
        sizes.push_back(static_cast<float>(size));
    }

    std::vector<uint32_t> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](uint32_t instance) { return sizes[instance]; });
    std::vector<uint32_t> ranks(order.size());
    for (uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
    return ranks;
}

}  // namespace raypool::scene
