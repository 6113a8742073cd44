#include "import/vertices.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

namespace raypool::importer {
namespace {

template <typename Function>
void forEachIndex(std::span<glm::uvec3> triangles, Function visit) {
    for (glm::uvec3& triangle : triangles) {
        for (int corner = 0; corner < 3; ++corner) visit(triangle[corner]);
    }
}

// Costs nothing for each unused vertex, so many small meshes can share one large buffer.
std::vector<uint32_t> renumberBySorting(std::span<glm::uvec3> triangles) {
    std::vector<uint32_t> used;
    forEachIndex(triangles, [&](uint32_t index) { used.push_back(index); });
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    forEachIndex(triangles, [&](uint32_t& index) {
        index = static_cast<uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    });
    return used;
}

std::vector<uint32_t> dropNonFiniteTriangles(scene::Mesh& mesh, Report& report) {
    const auto finite = [&](uint32_t vertex) { return allFinite(mesh.positions[vertex]); };
    const size_t dropped = std::erase_if(mesh.triangles, [&](const glm::uvec3& triangle) {
        return !finite(triangle.x) || !finite(triangle.y) || !finite(triangle.z);
    });
    report.warnings.add("mesh {} loses {} of its triangles, whose corners are NaN or infinite",
                        inQuotes(mesh.name), dropped);
    std::vector<uint32_t> kept = renumberUsedVertices(mesh.triangles, mesh.positions.size());
    gatherVertices(mesh, kept);
    return kept;
}

}  // namespace

void makeLinear(std::span<glm::vec4> colors, float uncolored) {
    const auto isByte = [](float x) { return x >= 2 && x <= 255; };
    const bool inBytes = std::ranges::any_of(
        colors, [&](const glm::vec4& c) { return isByte(c.r) || isByte(c.g) || isByte(c.b); });
    for (glm::vec4& color : colors) {
        const glm::vec3 encoded = glm::clamp(glm::vec3(color) / (inBytes ? 255.0f : 1), 0.0f, 1.0f);
        color = {color.a == 0 ? glm::vec3(uncolored) : glm::convertSRGBToLinear(encoded), 1.0f};
    }
}

double angleBetween(const glm::dvec3& a, const glm::dvec3& b) {
    // Adding 0 turns a dot product of -0 into +0, for which atan2 gives 0 and not pi.
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b) + 0.0);
}

std::vector<uint32_t> renumberUsedVertices(std::span<glm::uvec3> triangles, size_t vertexCount) {
    if (vertexCount > 3 * triangles.size()) return renumberBySorting(triangles);

    std::vector<uint32_t> renumbered(vertexCount, 0);
    forEachIndex(triangles, [&](uint32_t index) { renumbered[index] = 1; });
    std::vector<uint32_t> used;
    for (uint32_t vertex = 0; vertex < vertexCount; ++vertex) {
        if (renumbered[vertex] == 0) continue;
        renumbered[vertex] = static_cast<uint32_t>(used.size());
        used.push_back(vertex);
    }
    forEachIndex(triangles, [&](uint32_t& index) { index = renumbered[index]; });
    return used;
}

void gatherVertices(scene::Mesh& mesh, std::span<const uint32_t> sources) {
    gatherAttribute(mesh.positions, sources);
    gatherAttribute(mesh.normals, sources);
    gatherAttribute(mesh.tangents, sources);
    for (std::vector<glm::vec2>& uvs : mesh.uvs) gatherAttribute(uvs, sources);
    gatherAttribute(mesh.colors, sources);
}

std::optional<std::vector<uint32_t>> repairVertices(scene::Mesh& mesh, Report& report) {
    std::optional<std::vector<uint32_t>> kept;
    if (!std::ranges::all_of(mesh.positions, allFinite<glm::vec3>)) {
        kept = dropNonFiniteTriangles(mesh, report);
    }
    for (glm::vec3& normal : mesh.normals) normal = unitOrZero(normal);
    for (glm::vec4& tangent : mesh.tangents) {
        tangent = {unitOrZero(glm::vec3(tangent)), tangent.w < 0 ? -1.0f : 1.0f};
    }
    for (std::vector<glm::vec2>& uvs : mesh.uvs) {
        std::ranges::replace_if(uvs, std::not_fn(allFinite<glm::vec2>), glm::vec2(0.0f));
    }
    for (glm::vec4& color : mesh.colors) {
        color = glm::any(glm::isnan(color)) ? glm::vec4(1.0f) : glm::clamp(color, 0.0f, 1.0f);
    }
    return kept;
}

}  // namespace raypool::importer
