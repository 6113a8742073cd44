#include "scene/deform.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "scene/vectors.hpp"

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

}  // namespace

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

}  // namespace raypool::scene
