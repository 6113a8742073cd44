#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x3.hpp>
#include <vector>

#include "reference/vectors.hpp"
#include "scene/world.hpp"

namespace raypool::reference {

struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;  // of unit length
};

// One triangle of one instance. Its front is where its corners run counter-clockwise.
struct Triangle {
    std::array<glm::vec3, 3> corners;  // floats, so that Embree sees the very same triangle
    glm::uvec3 vertices;               // each corner's index in its mesh
    uint32_t instance;

    // Points to the front, and is as long as the triangle's area.
    glm::dvec3 areaVector() const;
};

struct Point {
    uint32_t triangle = 0;
    glm::dvec3 weights{};  // barycentric
};

// Every triangle of a world, as placed. Positions are relative to `anchor`, the point of the
// scene's bounds that is nearest to the origin, so a distant scene keeps its precision.
struct Geometry {
    explicit Geometry(const scene::World& source);

    const scene::Mesh& meshOf(uint32_t triangle) const;
    const scene::Material& materialOf(uint32_t triangle) const;
    glm::dvec3 position(const Point& point) const;

    // The position, lifted along the triangle's normal `side` just clear of rounding.
    glm::dvec3 liftedPosition(const Point& point, const glm::dvec3& side) const;

    const scene::World& world;
    glm::dvec3 anchor;
    std::vector<Triangle> triangles;  // each has an area
};

}  // namespace raypool::reference
