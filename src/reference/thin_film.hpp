#pragma once

#include "reference/vectors.hpp"

namespace raypool::reference {

// I(F) of docs/light.md: what a film reflects from air at `cosine`, over a base whose reflectance
// head-on is `base`. The film's index is at least 1.
Rgb filmReflectance(const Rgb& base, double filmIor, double filmNm, double cosine);

}  // namespace raypool::reference
