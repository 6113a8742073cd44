#pragma once

#include <memory>

#include "reference/geometry.hpp"

struct RTCSceneTy;

namespace raypool::reference {

using EmbreeScene = std::unique_ptr<RTCSceneTy, void (*)(RTCSceneTy*)>;

// The light meter traces so few rays that the build is most of its time.
enum class BuildEffort { Thorough, Quick };

// Each instance becomes the geometry of the same index: an Embree instance if its mesh is repeated,
// and else its placed triangles.
EmbreeScene buildEmbreeScene(const Geometry& geometry, BuildEffort effort = BuildEffort::Thorough);

}  // namespace raypool::reference
