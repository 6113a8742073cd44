#include "scene/deform.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <span>

#include "core/workers.hpp"
#include "scene/vectors.hpp"
#include "scene/world.hpp"

namespace raypool::scene {
namespace {

template <typename Value, typename Offset>
void addOffsets(std::vector<Value>& values, const std::vector<Offset>& offsets, float weight) {
    for (size_t vertex = 0; vertex < std::min(values.size(), offsets.size()); ++vertex) {
        for (int i = 0; i < Offset::length(); ++i) values[vertex][i] += weight * offsets[vertex][i];
    }
}

glm::dmat4 blendJoints(std::span<const Influences> influences, size_t vertex,
                       std::span<const glm::dmat4> joints) {
    glm::dmat4 sum(0.0);
    double total = 0;
    for (const Influences& set : influences) {
        for (int i = 0; i < 4; ++i) {
            const double weight = set.weights[vertex][i];
            if (weight == 0) continue;
            sum += weight * joints[set.joints[vertex][i]];
            total += weight;
        }
    }
    // Quantized weights seldom add up to 1.
    return total > 0 ? sum / total : joints.front();
}

void morph(Mesh& mesh, std::span<const MorphTarget> targets, std::span<const double> weights) {
    for (size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
        const auto weight = static_cast<float>(weights[i]);
        if (weight == 0) continue;
        addOffsets(mesh.positions, targets[i].positions, weight);
        addOffsets(mesh.normals, targets[i].normals, weight);
        addOffsets(mesh.tangents, targets[i].tangents, weight);
        addOffsets(mesh.colors, targets[i].colors, weight);
        for (uint32_t set = 0; set < kUvSets; ++set) {
            addOffsets(mesh.uvs[set], targets[i].uvs[set], weight);
        }
    }
    for (glm::vec3& normal : mesh.normals) normal = unitOrZero(normal);
    for (glm::vec4& tangent : mesh.tangents) tangent = {unitOrZero(tangent), tangent.w};
    for (glm::vec4& color : mesh.colors) color = glm::clamp(color, 0.0f, 1.0f);
}

void bend(Mesh& mesh, std::span<const Influences> influences,
          std::span<const glm::dmat4> worldFromMeshByJoint) {
    std::vector<int8_t> sides(mesh.positions.size());
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const glm::dmat4 worldFromMesh = blendJoints(influences, vertex, worldFromMeshByJoint);
        const glm::dmat3 m(worldFromMesh);
        const double side = glm::determinant(m) < 0 ? -1 : 1;
        sides[vertex] = static_cast<int8_t>(side);
        mesh.positions[vertex] = worldFromMesh * glm::dvec4(mesh.positions[vertex], 1.0);
        if (!mesh.normals.empty()) {
            mesh.normals[vertex] = unitOrZero(normalMatrix(m) * glm::dvec3(mesh.normals[vertex]));
        }
        if (!mesh.tangents.empty()) {
            glm::vec4& tangent = mesh.tangents[vertex];
            tangent = glm::vec4(unitOrZero(m * glm::dvec3(tangent)), side * tangent.w);
        }
    }
    for (glm::uvec3& t : mesh.triangles) {
        if (sides[t.x] + sides[t.y] + sides[t.z] < 0) std::swap(t.y, t.z);
    }
}

template <typename Vector>
double largestComponent(const std::vector<Vector>& values) {
    float largest = 0;
    for (const Vector& value : values) {
        for (int i = 0; i < Vector::length(); ++i) largest = std::max(largest, std::abs(value[i]));
    }
    return largest;
}

// The most that a target adds to a coordinate, and to any number.
struct TargetReach {
    double position;
    double any;
};

Shared<std::vector<TargetReach>> reachOfTargets(const Shared<Deformable>& deformable) {
    return deformable.derived([&] {
        std::vector<TargetReach> reaches;
        for (const MorphTarget& t : deformable->targets) {
            const double position = largestComponent(t.positions);
            reaches.push_back(
                {position, std::max({position, largestComponent(t.normals),
                                     largestComponent(t.tangents), largestComponent(t.uvs[0]),
                                     largestComponent(t.uvs[1]), largestComponent(t.colors)})});
        }
        return Shared(std::move(reaches));
    });
}

}  // namespace

Mesh deformed(Mesh base, const Deformation& deformation) {
    const Deformable& deformable = *deformation.deformable;
    morph(base, deformable.targets, deformation.weights);
    if (!deformation.joints.empty()) bend(base, deformable.influences, deformation.joints);
    return base;
}

Box reachOf(const Shared<Mesh>& base, const Deformation& deformation) {
    constexpr double kTame = 1e12;  // the product of three such numbers is still a float
    const Box endless{Box().hi, Box().lo};
    const Shared<std::vector<TargetReach>> targets = reachOfTargets(deformation.deformable);
    double swell = 0;
    double sum = 0;
    for (size_t i = 0; i < targets->size(); ++i) {
        const double weight = std::abs(deformation.weights[i]);
        swell += weight * (*targets)[i].position;
        sum += weight * (1 + (*targets)[i].any);
    }
    const Bounds bounds = boundsOf(base);
    const glm::dvec3 centre = 0.5 * (glm::dvec3(bounds.lo) + glm::dvec3(bounds.hi));
    const glm::dvec3 half = glm::dvec3(bounds.hi) - centre + swell;
    sum += glm::length(centre) + glm::length(half);

    // A skinned vertex is a mean of its places under single joints.
    Box reach = deformation.joints.empty() ? Box{centre - half, centre + half} : Box{};
    for (const glm::dmat4& joint : deformation.joints) {
        const glm::dmat4 sizes(abs(joint[0]), abs(joint[1]), abs(joint[2]), abs(joint[3]));
        const glm::dvec3 moved = joint * glm::dvec4(centre, 1.0);
        const glm::dvec3 spread = sizes * glm::dvec4(half, 0.0);
        reach.grow(moved - spread);
        reach.grow(moved + spread);
        sum += glm::length(sizes * glm::dvec4(1.0));
    }
    return sum < kTame ? reach : endless;
}

World baked(World world) {
    forEachInParallel(world.deformations.size(), [&](size_t i) {
        const Deformation& deformation = world.deformations[i];
        Shared<Mesh>& mesh = world.meshes[deformation.mesh];
        mesh = deformed(*mesh, deformation);
    });
    world.deformations.clear();
    return world;
}

}  // namespace raypool::scene
