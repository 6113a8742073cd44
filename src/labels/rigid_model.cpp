#include "labels/rigid_model.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <glm/gtc/matrix_inverse.hpp>

#include "api/scene/parts.hpp"
#include "api/scene_data.hpp"
#include "core/digest.hpp"
#include "labels/diameter.hpp"
#include "labels/labelling.hpp"
#include "scene/vectors.hpp"

namespace raypool::labels {
namespace {

static_assert(std::endian::native == std::endian::little, "a PLY's numbers are copied as they are");

template <typename Value>
std::string_view bytesIn(const Value* values, size_t count = 1) {
    return {reinterpret_cast<const char*>(values), count * sizeof(Value)};
}

// The rotation of a QR decomposition, which for a rotation times any scale is that rotation. Where
// the matrix flattens its object, any axes serve.
glm::dmat4 rigidPartOf(const glm::dmat4& matrix) {
    const std::array<glm::dvec3, 6> candidates{matrix[0], matrix[1], matrix[2],
                                               {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    glm::dmat3 axes(0.0);
    int found = 0;
    for (const glm::dvec3& candidate : candidates) {
        const glm::dvec3 rest = candidate - glm::dot(candidate, axes[0]) * axes[0];
        if (found < 2 && glm::length(rest) > 1e-6 * glm::length(candidate))
            axes[found++] = glm::normalize(rest);
    }
    glm::dmat4 rigid(glm::dmat3(axes[0], axes[1], glm::cross(axes[0], axes[1])));
    rigid[3] = matrix[3];
    return rigid;
}

// To six digits of `size`, so that the rounding in a pose makes no new shape. The factor keeps
// round sizes away from a change of step.
glm::dvec3 snapped(const glm::dvec3& vector, double size) {
    if (!(size > 1e-100)) return vector;
    const double step = std::pow(10.0, std::floor(std::log10(1.3 * size)) - 5);
    return glm::round(vector / step) * step + 0.0;  // which makes -0 into 0
}

glm::dmat4 snapped(const glm::dmat4& modelFromMesh, const Bounds& box) {
    glm::dmat4 made(1.0);
    double size = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 column = modelFromMesh[axis];
        made[axis] = {snapped(column, glm::length(column)), 0};
        if (!box.empty()) size += glm::length(glm::dvec3(made[axis])) * box.extent()[axis];
    }
    made[3] = {snapped(glm::dvec3(modelFromMesh[3]), size), 1};
    return made;
}

std::string digestOfShape(const scene::Shared<scene::Mesh>& mesh) {
    return mesh.derived([&] {
        return digestOf(bytesIn(mesh->positions.data(), mesh->positions.size())) +
               digestOf(bytesIn(mesh->triangles.data(), mesh->triangles.size()));
    });
}

struct JoinedMesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::dvec3> normals;  // of any length
    std::vector<glm::uvec3> triangles;
};

void join(JoinedMesh& all, const RigidModel::Part& part, double unitsPerMetre) {
    constexpr uint32_t kUnused = ~0u;
    const scene::Mesh& mesh = *part.mesh;
    const glm::dmat3 linear(part.modelFromMesh);
    const glm::dmat3 turn = scene::normalMatrix(linear);
    const bool mirrors = glm::determinant(linear) < 0;
    std::vector<uint32_t> places(mesh.positions.size(), kUnused);
    const auto placeOf = [&](uint32_t vertex) {
        if (places[vertex] != kUnused) return places[vertex];
        all.positions.emplace_back(unitsPerMetre * part.modelFromMesh *
                                   glm::dvec4(mesh.positions[vertex], 1));
        all.normals.push_back(mesh.normals.empty() ? glm::dvec3(0)
                                                   : turn * glm::dvec3(mesh.normals[vertex]));
        return places[vertex] = static_cast<uint32_t>(all.positions.size() - 1);
    };
    for (const glm::uvec3& own : mesh.triangles) {
        glm::uvec3 triangle{placeOf(own.x), placeOf(own.y), placeOf(own.z)};
        if (mirrors) std::swap(triangle.y, triangle.z);
        all.triangles.push_back(triangle);
        if (!mesh.normals.empty()) continue;
        const auto corner = [&](int i) { return glm::dvec3(all.positions[triangle[i]]); };
        const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (int i = 0; i < 3; ++i) all.normals[triangle[i]] += area;
    }
}

std::string encodePly(const JoinedMesh& mesh) {
    std::string bytes = fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n",
                                    mesh.positions.size());
    for (const char* name : {"x", "y", "z", "nx", "ny", "nz"})
        bytes += fmt::format("property float {}\n", name);
    bytes += fmt::format("element face {}\nproperty list uchar int vertex_indices\nend_header\n",
                         mesh.triangles.size());
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        const std::array vertex{mesh.positions[i], scene::unitOrZero(mesh.normals[i])};
        bytes += bytesIn(&vertex);
    }
    for (const glm::uvec3& triangle : mesh.triangles) bytes.append(1, 3).append(bytesIn(&triangle));
    return bytes;
}

}  // namespace

std::map<ObjectId, RigidModel> rigidModelsOf(const Scene& scene,
                                             const std::vector<ObjectLabel>& labelled) {
    const scene::World& world = scene.data().posedWorld();
    const auto instances = instancesByObject(world);
    std::map<ObjectId, RigidModel> models;
    for (const ObjectLabel& label : labelled) {
        const glm::dmat4 worldFromModel = rigidPartOf(api::matrixOf(label.worldFromObject));
        const glm::dmat4 modelFromWorld = glm::affineInverse(worldFromModel);
        RigidModel& model = models[label.id];
        std::string shape;
        for (const uint32_t index : instances.at(label.id)) {
            const scene::Instance& instance = world.instances[index];
            const scene::Shared<scene::Mesh>& mesh = world.meshes[instance.mesh];
            model.parts.push_back(
                {mesh, snapped(modelFromWorld * instance.worldFromObject, scene::boundsOf(mesh))});
            shape.append(digestOfShape(mesh)).append(bytesIn(&model.parts.back().modelFromMesh));
        }
        model.digest = digestOf(shape);
        model.worldFromModel = api::publicTransform(worldFromModel);
    }
    return models;
}

ModelFile fileOf(const RigidModel& model, double unitsPerMetre) {
    JoinedMesh mesh;
    for (const RigidModel::Part& part : model.parts) join(mesh, part, unitsPerMetre);
    Bounds box;
    for (const glm::vec3& position : mesh.positions) box.grow(position);
    return {encodePly(mesh), scene::toVector3(box.lo),
            scene::toVector3(glm::dvec3(box.hi) - glm::dvec3(box.lo)), diameterOf(mesh.positions)};
}

}  // namespace raypool::labels
