#pragma once

#include <memory>

#include "reference/geometry.hpp"

struct RTCSceneTy;

namespace raypool::reference {

using EmbreeScene = std::unique_ptr<RTCSceneTy, void (*)(RTCSceneTy*)>;

// Each instance becomes the geometry of the same index: an Embree instance if its mesh is repeated,
// and else its placed triangles.
EmbreeScene buildEmbreeScene(const Geometry& geometry);

}  // namespace raypool::reference
