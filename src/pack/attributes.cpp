#include "pack/attributes.hpp"

#include <functional>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "interop/features.h"
#include "scene/vectors.hpp"

namespace raypool::pack {
namespace {

// Appends a value for each of the mesh's vertices: `convert` of its own, or else `absent`.
template <typename Value, typename Own, typename Convert = std::identity>
void append(std::vector<Value>& to, const scene::Mesh& mesh, const std::vector<Own>& own,
            const Value& absent, Convert convert = {}) {
    if (own.empty()) to.insert(to.end(), mesh.positions.size(), absent);
    for (const Own& value : own) to.push_back(convert(value));
}

}  // namespace

void appendAttributes(const scene::Mesh& mesh, const glm::dmat3& linear, uint32_t features,
                      Attributes& to) {
    const double handedness = glm::determinant(linear) < 0 ? -1 : 1;
    const glm::dmat3 forNormals = scene::normalMatrix(linear);
    if (features & interop::kHasNormals) {
        append(to.normals, mesh, mesh.normals, glm::vec4(0.0f), [&](const glm::vec3& normal) {
            return glm::vec4(scene::unitOrZero(forNormals * normal), 0);
        });
    }
    if (features & interop::kHasTangents) {
        append(to.tangents, mesh, mesh.tangents, glm::vec4(0.0f), [&](const glm::vec4& t) {
            return glm::vec4(scene::unitOrZero(linear * glm::dvec3(t)), handedness * t.w);
        });
    }
    if (features & interop::kHasTextures) append(to.uvs[0], mesh, mesh.uvs[0], glm::vec2(0));
    if (features & interop::kHasSecondUvs) append(to.uvs[1], mesh, mesh.uvs[1], glm::vec2(0));
    if (features & interop::kHasVertexColors) append(to.colors, mesh, mesh.colors, glm::vec4(1.0f));
    to.vertexCount += static_cast<uint32_t>(mesh.positions.size());
}

}  // namespace raypool::pack
