#pragma once

#include <optional>

#include "api/placing/solids.hpp"

// When two meshes meet, as one of them falls along -Y.
namespace raypool::api {

struct Sweep {
    glm::dvec3 shift{0.0};  // of the falling one, before it starts
    double from = 0;        // the least and the greatest fall that count
    double to = 0;
    // Triangles that pass side by side meet only if they overlap by this much. It may be negative.
    double graze = 0;
};

// The least fall at which two triangles first meet. Pairs that met before `from` do not count.
std::optional<double> firstContact(const Piece& falling, const Piece& still, const Sweep& sweep);

// Whether any two meet between `from` and `to`.
bool anyContact(const Piece& falling, const Piece& still, const Sweep& sweep);

// The greatest product of a corner with `direction`, if that is above `least`; else `least`.
double reachAlong(const Piece& piece, const glm::dvec3& direction, double least);

}  // namespace raypool::api
