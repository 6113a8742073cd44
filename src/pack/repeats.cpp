#include "pack/repeats.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace raypool::pack {
namespace {

// A placement takes the memory of a few triangles itself.
constexpr size_t kFewestTriangles = 4;

// Rays lose too much on their way into a space that is squashed, or of a wholly other scale.
bool isWellConditioned(const glm::dmat3& linear) {
    const double longest =
        std::max({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
    return longest > 1e-6 && longest < 1e6 && std::abs(glm::determinant(linear / longest)) > 1e-5;
}

// The light tree needs each emitting triangle in world space.
bool mayRepeat(const scene::World& world, const scene::Instance& instance) {
    const scene::Mesh& mesh = *world.meshes[instance.mesh];
    return mesh.triangles.size() >= kFewestTriangles &&
           !world.materials[instance.material].emits() &&
           isWellConditioned(glm::dmat3(instance.worldFromObject));
}

}  // namespace

std::vector<bool> chooseRepeats(const scene::World& world, uint64_t mostCopiedTriangles) {
    std::vector<bool> repeats;
    std::vector<uint32_t> uses(world.meshes.size());
    uint64_t copied = 0;
    for (const scene::Instance& instance : world.instances) {
        repeats.push_back(mayRepeat(world, instance));
        if (repeats.back() && ++uses[instance.mesh] > 1)
            copied += world.meshes[instance.mesh]->triangles.size();
    }
    for (size_t i = 0; i < repeats.size(); ++i) {
        repeats[i] =
            repeats[i] && uses[world.instances[i].mesh] > 1 && copied > mostCopiedTriangles;
    }
    return repeats;
}

}  // namespace raypool::pack
