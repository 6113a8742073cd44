#pragma once

#include <span>

#include "reference/geometry.hpp"

// "Faces in one place" in docs/light.md.
namespace raypool::reference {

// A triangle that a ray runs through.
struct Face {
    Point point;
    double distance;
    bool isPresent;  // else the ray passes it, at a cut-out's hole or a back that it does not see
};

// The one face that a ray meets, of all that lie in one place.
struct Hit {
    Point point;
    bool passesSolidsBack = false;  // among the faces that it did not meet

    // Where rays leave from: just outside all the faces, on the side that the ray came from and on
    // the other.
    glm::dvec3 nearSide;
    glm::dvec3 farSide;
};

// Whether only rounding parts two faces of a ray along `direction`.
bool liesTogether(const Face& a, const Face& b, const glm::dvec3& direction);

// At least one of the faces is present.
Hit chooseFace(const Geometry& geometry, std::span<const Face> faces, const glm::dvec3& direction);

}  // namespace raypool::reference
