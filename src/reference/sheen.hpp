#pragma once

#include "reference/vectors.hpp"

// "Sheen" in docs/light.md. Vectors are of unit length, and above the horizon of +Z.
namespace raypool::reference {

double sheenLobe(double roughness, const glm::dvec3& v, const glm::dvec3& l);

// E₁, from a table that is within 0.001 of it. Any thread may call it.
double sheenLobeAlbedo(double roughness, double nv);

}  // namespace raypool::reference
