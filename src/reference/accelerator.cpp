#include "reference/accelerator.hpp"

#include <glm/matrix.hpp>

namespace raypool::reference {
namespace {

// Embree inverts an instance's transform in floats, which fails if it is nearly flat or extreme.
bool invertsInFloats(const glm::dmat3& m) {
    const double longest = largest({glm::length(m[0]), glm::length(m[1]), glm::length(m[2])});
    return longest > 1e-6 && longest < 1e6 &&
           std::abs(glm::determinant(m)) > 1e-6 * std::pow(longest, 3);
}

bool leavesNoArea(const glm::dmat3& m) {
    return glm::dmat3(glm::cross(m[0], m[1]), glm::cross(m[1], m[2]), glm::cross(m[2], m[0])) ==
           glm::dmat3(0.0);
}

}  // namespace

std::vector<Placing> choosePlacings(const scene::World& world) {
    std::vector<uint32_t> uses(world.meshes.size());
    for (const scene::Instance& instance : world.instances) ++uses[instance.mesh];
    std::vector<Placing> placings;
    placings.reserve(world.instances.size());
    for (const scene::Instance& instance : world.instances) {
        const glm::dmat3 linear = instance.worldFromObject;
        if (world.meshes[instance.mesh]->triangles.empty() || leavesNoArea(linear)) {
            placings.push_back(Placing::Absent);
        } else {
            const bool shares = uses[instance.mesh] > 1 && invertsInFloats(linear);
            placings.push_back(shares ? Placing::Shared : Placing::Copied);
        }
    }
    return placings;
}

}  // namespace raypool::reference
