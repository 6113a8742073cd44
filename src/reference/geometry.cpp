#include "reference/geometry.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <limits>
#include <utility>

#include "core/bounds.hpp"
#include "scene/ranks.hpp"

namespace raypool::reference {
namespace {

std::array<glm::dvec3, 2> boxAbout(const scene::World& world) {
    glm::dvec3 lo(std::numeric_limits<double>::infinity());
    glm::dvec3 hi = -lo;
    for (const scene::Instance& instance : world.instances) {
        const Bounds box = scene::boundsOf(world.meshes[instance.mesh]);
        for (int i = 0; i < 8 && !box.empty(); ++i) {
            const glm::vec3 corner = glm::mix(box.lo, box.hi, glm::bvec3(i & 1, i & 2, i & 4));
            const glm::dvec3 placed = instance.worldFromObject * glm::dvec4(corner, 1);
            lo = glm::min(lo, placed);
            hi = glm::max(hi, placed);
        }
    }
    return lo.x <= hi.x ? std::array{lo, hi} : std::array{glm::dvec3(0), glm::dvec3(0)};
}

// The largest size of each coordinate.
glm::dvec3 reachOf(const glm::dmat3& corners) {
    return glm::max(glm::abs(corners[0]), glm::max(glm::abs(corners[1]), glm::abs(corners[2])));
}

}  // namespace

glm::dvec3 Triangle::areaVector() const {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
}

double Triangle::roundingAcross() const {
    const glm::dvec3 reach = reachOf(corners);
    // Rounding to float moves each coordinate by up to 2^-24 of itself: those of a ray's origin,
    // and those of any other triangle in this plane. The second term covers rounding in doubles,
    // for the planes through the anchor, where the first is zero.
    return 0x1p-22 * glm::dot(glm::abs(glm::normalize(areaVector())), reach) +
           0x1p-40 * largest(reach);
}

double Triangle::slack() const {
    return 0x1p-20 * largest(reachOf(corners));
}

glm::dvec3 Point::liftedToward(const glm::dvec3& view) const {
    return position() + triangle.roundingAcross() * side(view);
}

Geometry::Geometry(const scene::World& source)
    : world(source), box(boxAbout(source)), ranks(scene::ranksBySize(source)) {
    anchor = glm::clamp(glm::dvec3(0), box[0], box[1]);
    for (glm::dvec3& corner : box) corner -= anchor;
}

glm::dmat4 Geometry::placement(uint32_t instance) const {
    glm::dmat4 transform = world.instances[instance].worldFromObject;
    transform[3] -= glm::dvec4(anchor, 0);
    return transform;
}

glm::vec3 Geometry::place(uint32_t instance, const glm::vec3& position) const {
    return glm::dvec3(world.instances[instance].worldFromObject * glm::dvec4(position, 1)) - anchor;
}

Triangle Geometry::triangle(uint32_t instance, uint32_t index) const {
    const scene::Mesh& mesh = *world.meshes[world.instances[instance].mesh];
    glm::uvec3 vertices = mesh.triangles[index];
    if (glm::determinant(glm::dmat3(world.instances[instance].worldFromObject)) < 0) {
        std::swap(vertices.y, vertices.z);
    }
    const auto corner = [&](int i) { return place(instance, mesh.positions[vertices[i]]); };
    return {{corner(0), corner(1), corner(2)}, vertices, instance, index};
}

const scene::Instance& Geometry::instanceOf(const Triangle& triangle) const {
    if (triangle.instance == kFloorInstance) return floor.value().instance;
    return world.instances[triangle.instance];
}

const scene::Mesh& Geometry::meshOf(const Triangle& triangle) const {
    if (triangle.instance == kFloorInstance) return floor.value().mesh;
    return *world.meshes[instanceOf(triangle).mesh];
}

const scene::Material& Geometry::materialOf(const Triangle& triangle) const {
    if (triangle.instance == kFloorInstance) return floor.value().material;
    return world.materials[instanceOf(triangle).material];
}

}  // namespace raypool::reference
