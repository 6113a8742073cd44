#include "import/obj/meshes.hpp"

#include <algorithm>

#include "import/geometry/triangulate.hpp"

namespace raypool::importer::obj {
namespace {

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
    return triangulate(polygons.positionsOf(face));
} catch (const Error& error) {
    refuse("line {}: {}", face.line, error.what());
}

}  // namespace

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
