#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x3.hpp>
#include <optional>
#include <vector>

#include "reference/vectors.hpp"
#include "scene/seen_point.hpp"
#include "scene/world.hpp"

namespace raypool::reference {

struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;  // of unit length
};

// One triangle of one instance. Its front is where its corners run counter-clockwise.
struct Triangle {
    glm::dmat3 corners;   // one a column, rounded to floats as Embree's are
    glm::uvec3 vertices;  // each corner's index in its mesh
    uint32_t instance;
    uint32_t index;  // in its mesh

    bool operator==(const Triangle&) const = default;

    // Points to the front, and is as long as the triangle's area.
    glm::dvec3 areaVector() const;

    // How far rounding to floats can move its plane, or a point in it, along its normal.
    double roundingAcross() const;

    // How far a few steps of arithmetic in floats can move it in any direction.
    double slack() const;
};

// A place on a triangle that has an area. `view` is a unit vector to whatever sees it.
struct Point {
    Triangle triangle;
    glm::dvec3 weights;  // barycentric

    // Blends `valueAt(vertex)` over the triangle's corners.
    auto interpolate(const auto& valueAt) const {
        return weights.x * valueAt(triangle.vertices.x) + weights.y * valueAt(triangle.vertices.y) +
               weights.z * valueAt(triangle.vertices.z);
    }

    glm::dvec3 position() const { return triangle.corners * weights; }
    glm::dvec3 front() const { return glm::normalize(triangle.areaVector()); }
    bool showsBack(const glm::dvec3& view) const {
        return glm::dot(triangle.areaVector(), view) < 0;
    }

    // The geometric normal on the side of `view`.
    glm::dvec3 side(const glm::dvec3& view) const { return showsBack(view) ? -front() : front(); }

    // The position, lifted just clear of rounding on the side of `view`.
    glm::dvec3 liftedToward(const glm::dvec3& view) const;
};

// As a Triangle's instance.
constexpr uint32_t kFloorInstance = scene::kSeesFloor;

struct Floor {
    double height;
    scene::Material material;
    scene::Instance instance{.object = ~0u, .material = ~0u};  // so that its ids are 0
    scene::Mesh mesh;                                          // with no attributes
};

// Places a world's triangles on demand. Positions are relative to `anchor`, the point of a box
// about the scene that is nearest to the origin, so a distant scene keeps its precision.
struct Geometry {
    explicit Geometry(const scene::World& source);

    glm::dmat4 placement(uint32_t instance) const;
    glm::vec3 place(uint32_t instance, const glm::vec3& position) const;
    Triangle triangle(uint32_t instance, uint32_t index) const;
    const scene::Instance& instanceOf(const Triangle& triangle) const;
    const scene::Mesh& meshOf(const Triangle& triangle) const;
    const scene::Material& materialOf(const Triangle& triangle) const;

    // No coordinate is larger.
    double reach() const { return std::max(largest(-box[0]), largest(box[1])); }

    const scene::World& world;
    glm::dvec3 anchor;
    std::array<glm::dvec3, 2> box;  // its lowest and highest corner
    std::vector<uint32_t> ranks;    // of the instances, by size
    std::optional<Floor> floor;     // of the present picture
};

}  // namespace raypool::reference
