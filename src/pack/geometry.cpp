#include "pack/geometry.hpp"

#include <tbb/parallel_for.h>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <limits>

#include "bvh/wide_tree.hpp"
#include "interop/features.h"
#include "scene/placed.hpp"

namespace raypool::pack {
namespace {

// The point of the scene's box that is nearest the origin. Most scenes contain the origin, and so
// keep their coordinates bit for bit.
void findCentre(const scene::World& world, Geometry& geometry) {
    glm::dvec3 lo(std::numeric_limits<double>::infinity());
    glm::dvec3 hi = -lo;
    scene::forEachPlacedCorner(world, [&](const glm::dvec3& corner) {
        lo = glm::min(lo, corner);
        hi = glm::max(hi, corner);
    });
    if (lo.x > hi.x) return;
    geometry.centre = glm::clamp(glm::dvec3(0.0), lo, hi);
    geometry.radius =
        static_cast<float>(glm::length(glm::max(hi - geometry.centre, geometry.centre - lo)));
}

bool mirrors(const scene::Instance& instance) {
    return glm::determinant(glm::dmat3(instance.worldFromObject)) < 0;
}

glm::vec3 unitOrZero(const glm::dvec3& v) {
    return v == glm::dvec3(0.0) ? v : glm::normalize(v);
}

// Appends a value for each of the mesh's vertices: `convert` of its own, or else `absent`.
template <typename Value, typename Convert = std::identity>
void append(std::vector<Value>& to, const scene::Mesh& mesh, const std::vector<Value>& own,
            const Value& absent, Convert convert = {}) {
    if (own.empty()) to.insert(to.end(), mesh.positions.size(), absent);
    for (const Value& value : own) to.push_back(convert(value));
}

void appendAttributes(const scene::Mesh& mesh, const scene::Instance& instance, uint32_t features,
                      Geometry& geometry) {
    const glm::dmat3 linear(instance.worldFromObject);
    const double handedness = mirrors(instance) ? -1 : 1;
    // The inverse transpose but for a positive factor, and defined for a flattened mesh too.
    const glm::dmat3 cofactors =
        handedness * glm::dmat3(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                                glm::cross(linear[0], linear[1]));
    if (features & interop::kHasNormals) {
        append(geometry.normals, mesh, mesh.normals, glm::vec3(0.0f),
               [&](const glm::vec3& normal) { return unitOrZero(cofactors * normal); });
    }
    if (features & interop::kHasNormalMaps) {
        append(geometry.tangents, mesh, mesh.tangents, glm::vec4(0.0f), [&](const glm::vec4& t) {
            return glm::vec4(unitOrZero(linear * glm::dvec3(t)), handedness * t.w);
        });
    }
    if (features & interop::kHasTextures) append(geometry.uvs[0], mesh, mesh.uvs[0], glm::vec2(0));
    if (features & interop::kHasSecondUvs) append(geometry.uvs[1], mesh, mesh.uvs[1], glm::vec2(0));
    if (features & interop::kHasVertexColors) {
        append(geometry.colors, mesh, mesh.colors, glm::vec4(1.0f));
    }
}

// Triangles in the scene's order.
struct Placed {
    std::vector<bvh::Corners> corners;
    std::vector<glm::uvec4> vertices;
};

bool hasArea(const bvh::Corners& corners) {
    const glm::dvec3 a(corners[0]);
    return glm::cross(glm::dvec3(corners[1]) - a, glm::dvec3(corners[2]) - a) != glm::dvec3(0.0);
}

Placed place(const scene::World& world, uint32_t features, Geometry& geometry) {
    Placed placed;
    uint32_t firstVertex = 0;
    std::vector<glm::vec3> positions;
    for (uint32_t index = 0; index < world.instances.size(); ++index) {
        const scene::Instance& instance = world.instances[index];
        const scene::Mesh& mesh = world.meshes[instance.mesh];
        positions.clear();
        for (const glm::vec3& position : mesh.positions) {
            positions.emplace_back(
                glm::dvec3(instance.worldFromObject * glm::dvec4(position, 1.0)) - geometry.centre);
        }
        const bool reversed = mirrors(instance);
        for (glm::uvec3 triangle : mesh.triangles) {
            if (reversed) std::swap(triangle.y, triangle.z);
            const bvh::Corners corners{positions[triangle.x], positions[triangle.y],
                                       positions[triangle.z]};
            if (!hasArea(corners)) continue;
            placed.corners.push_back(corners);
            placed.vertices.emplace_back(triangle + firstVertex, index);
        }
        appendAttributes(mesh, instance, features, geometry);
        firstVertex += static_cast<uint32_t>(mesh.positions.size());
    }
    return placed;
}

uint32_t triangleFlags(const scene::Material& material) {
    return (material.doubleSided ? 0 : interop::kTriangleSingleSided) |
           (material.alphaMode == scene::AlphaMode::Opaque ? 0 : interop::kTriangleCutOut);
}

}  // namespace

Geometry packGeometry(const scene::World& world, uint32_t features) {
    Geometry geometry;
    findCentre(world, geometry);
    const Placed placed = place(world, features, geometry);
    bvh::WideTree tree = bvh::buildWideTree(placed.corners);
    geometry.nodes = std::move(tree.nodes);

    geometry.triangles.resize(tree.triangles.size());
    geometry.vertices.resize(tree.triangles.size());
    tbb::parallel_for(size_t{0}, tree.triangles.size(), [&](size_t i) {
        const uint32_t id = tree.triangles[i];
        const auto& [a, b, c] = placed.corners[id];
        const uint32_t material =
            world.meshes[world.instances[placed.vertices[id].w].mesh].material;
        geometry.triangles[i] = {a, id, b, material, c, triangleFlags(world.materials[material])};
        geometry.vertices[i] = placed.vertices[id];
    });
    return geometry;
}

}  // namespace raypool::pack
