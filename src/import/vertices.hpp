#pragma once

#include <cstdint>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <optional>
#include <span>
#include <vector>

#include "import/messages.hpp"
#include "scene/vectors.hpp"
#include "scene/world.hpp"

namespace raypool::importer {

using scene::unitOrZero;

template <typename Vector>
bool allFinite(const Vector& vector) {
    return !glm::any(glm::isnan(vector)) && !glm::any(glm::isinf(vector));
}

// Of a surface to which its file gives no colour.
constexpr float kDefaultAlbedo = 0.8f;

// Scanners and editors write sRGB, some from 0 to 255. An alpha of 0 stands for no colour, which
// becomes the grey `uncolored`.
void makeLinear(std::span<glm::vec4> colors, float uncolored);

// The angle in radians between two vectors of any length; 0 if either is zero.
double angleBetween(const glm::dvec3& a, const glm::dvec3& b);

// Returns the vertices that `triangles` use, in rising order, and renumbers the triangles to
// count within that list. Each index must be below `vertexCount`.
std::vector<uint32_t> renumberUsedVertices(std::span<glm::uvec3> triangles, size_t vertexCount);

// Makes value i a copy of the former value `sources[i]`, unless there are none.
template <typename Value>
void gatherAttribute(std::vector<Value>& values, std::span<const uint32_t> sources) {
    if (values.empty()) return;
    std::vector<Value> gathered;
    gathered.reserve(sources.size());
    for (const uint32_t source : sources) gathered.push_back(values[source]);
    values = std::move(gathered);
}

// Makes vertex i a copy of the former vertex `sources[i]`. Leaves the triangles to the caller.
void gatherVertices(scene::Mesh& mesh, std::span<const uint32_t> sources);

// Makes the attributes keep scene::Mesh's promises, and drops the triangles that have a corner
// which is not finite, with a warning. It may leave none. If it drops any, it returns the former
// numbers of the vertices that are left.
std::optional<std::vector<uint32_t>> repairVertices(scene::Mesh& mesh, Report& report);

}  // namespace raypool::importer
