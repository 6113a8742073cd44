#include "reference/geometry.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <limits>
#include <utility>

namespace raypool::reference {
namespace {

glm::dvec3 placeVertex(const scene::Instance& instance, const glm::vec3& position) {
    return instance.worldFromObject * glm::dvec4(position, 1);
}

glm::dvec3 findAnchor(const scene::World& world) {
    glm::dvec3 lo(std::numeric_limits<double>::infinity());
    glm::dvec3 hi = -lo;
    for (const scene::Instance& instance : world.instances) {
        for (const glm::vec3& position : world.meshes[instance.mesh].positions) {
            lo = glm::min(lo, placeVertex(instance, position));
            hi = glm::max(hi, placeVertex(instance, position));
        }
    }
    return lo.x <= hi.x ? glm::clamp(glm::dvec3(0), lo, hi) : glm::dvec3(0);
}

glm::dmat3 cornersOf(const Triangle& triangle) {
    return {triangle.corners[0], triangle.corners[1], triangle.corners[2]};
}

}  // namespace

glm::dvec3 Triangle::areaVector() const {
    const glm::dmat3 p = cornersOf(*this);
    return glm::cross(p[1] - p[0], p[2] - p[0]) / 2.0;
}

Geometry::Geometry(const scene::World& source) : world(source), anchor(findAnchor(source)) {
    for (uint32_t index = 0; index < world.instances.size(); ++index) {
        const scene::Instance& instance = world.instances[index];
        const scene::Mesh& mesh = world.meshes[instance.mesh];
        const bool mirrors = glm::determinant(glm::dmat3(instance.worldFromObject)) < 0;
        for (glm::uvec3 vertices : mesh.triangles) {
            if (mirrors) std::swap(vertices.y, vertices.z);
            Triangle triangle{.vertices = vertices, .instance = index};
            for (int i = 0; i < 3; ++i) {
                triangle.corners[i] = placeVertex(instance, mesh.positions[vertices[i]]) - anchor;
            }
            if (glm::length(triangle.areaVector()) > 0) triangles.push_back(triangle);
        }
    }
}

const scene::Mesh& Geometry::meshOf(uint32_t triangle) const {
    return world.meshes[world.instances[triangles[triangle].instance].mesh];
}

const scene::Material& Geometry::materialOf(uint32_t triangle) const {
    return world.materials[meshOf(triangle).material];
}

glm::dvec3 Geometry::position(const Point& point) const {
    return cornersOf(triangles[point.triangle]) * point.weights;
}

glm::dvec3 Geometry::liftedPosition(const Point& point, const glm::dvec3& side) const {
    const glm::dmat3 p = cornersOf(triangles[point.triangle]);
    const glm::dvec3 reach = glm::max(glm::abs(p[0]), glm::max(glm::abs(p[1]), glm::abs(p[2])));
    // Rounding to float moves each coordinate by up to 2^-24 of itself: those of the ray's origin,
    // and those of any other triangle in this plane. The second term covers rounding in doubles,
    // for the planes through the anchor, where the first is zero.
    const double lift = 0x1p-22 * glm::dot(glm::abs(side), reach) + 0x1p-40 * largest(reach);
    return p * point.weights + lift * side;
}

}  // namespace raypool::reference
