#include "import/obj/meshes.hpp"

#include <algorithm>
#include <unordered_map>

#include "import/obj/triangulate.hpp"
#include "import/vertices.hpp"

namespace raypool::importer::obj {
namespace {

std::vector<glm::dvec3> positionsOf(const Polygons& polygons, const Face& face) {
    std::vector<glm::dvec3> positions;
    positions.reserve(face.cornerCount);
    for (const Corner& corner : polygons.cornersOf(face)) {
        positions.emplace_back(polygons.positions[corner.position]);
    }
    return positions;
}

// Keyed by position index and smoothing group.
using SharedNormals = std::unordered_map<uint64_t, int32_t>;

void smoothFace(Polygons& polygons, const Face& face, SharedNormals& shared) {
    const std::vector<glm::dvec3> points = positionsOf(polygons, face);
    const glm::vec3 normal = unitOrZero(polygonNormal(points));
    const size_t count = points.size();
    for (size_t i = 0; i < count; ++i) {
        Corner& corner = polygons.corners[face.firstCorner + i];
        if (corner.normal >= 0) continue;
        const uint64_t key = uint64_t{face.smoothingGroup} << 32 | corner.position;
        const auto [entry, isNew] = shared.try_emplace(key, polygons.normals.size());
        if (isNew) polygons.normals.emplace_back(0.0f);
        corner.normal = entry->second;

        if (normal == glm::vec3(0.0f)) continue;  // its angles may be NaN
        const double angle = angleBetween(points[(i + 1) % count] - points[i],
                                          points[(i + count - 1) % count] - points[i]);
        polygons.normals[corner.normal] += static_cast<float>(angle) * normal;
    }
}

// The value that each corner names, or zero; empty if none names one.
template <typename Value>
std::vector<Value> valuesAt(std::span<const Corner> corners, int32_t Corner::*index,
                            const std::vector<Value>& values) {
    std::vector<Value> picked;
    if (values.empty()) return picked;
    for (size_t i = 0; i < corners.size(); ++i) {
        if (corners[i].*index < 0) continue;
        picked.resize(corners.size(), Value(0.0f));
        picked[i] = values[corners[i].*index];
    }
    return picked;
}

std::vector<glm::uvec3> triangulateFace(const Polygons& polygons, const Face& face) try {
    return triangulate(positionsOf(polygons, face));
} catch (const Error& error) {
    refuse("line {}: {}", face.line, error.what());
}

}  // namespace

void addSmoothNormals(Polygons& polygons) {
    SharedNormals shared;
    for (const Part& part : polygons.parts) {
        for (const Face& face : part.faces) {
            if (face.smoothingGroup != 0) smoothFace(polygons, face, shared);
        }
    }
}

scene::Mesh buildMesh(const Polygons& polygons, const Part& part) {
    std::vector<Corner> vertices;
    for (const Face& face : part.faces) {
        const std::span<const Corner> corners = polygons.cornersOf(face);
        vertices.insert(vertices.end(), corners.begin(), corners.end());
    }
    std::sort(vertices.begin(), vertices.end());
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());

    scene::Mesh mesh{.name = part.name};
    for (const Face& face : part.faces) {
        const auto vertexAt = [&](uint32_t corner) {
            const auto found = std::lower_bound(vertices.begin(), vertices.end(),
                                                polygons.cornersOf(face)[corner]);
            return static_cast<uint32_t>(found - vertices.begin());
        };
        for (const glm::uvec3& t : triangulateFace(polygons, face)) {
            mesh.triangles.emplace_back(vertexAt(t.x), vertexAt(t.y), vertexAt(t.z));
        }
    }
    mesh.positions = valuesAt(vertices, &Corner::position, polygons.positions);
    mesh.colors = valuesAt(vertices, &Corner::position, polygons.colors);
    mesh.uvs[0] = valuesAt(vertices, &Corner::uv, polygons.uvs);
    mesh.normals = valuesAt(vertices, &Corner::normal, polygons.normals);
    return mesh;
}

}  // namespace raypool::importer::obj
