#pragma once

#include <span>

#include "scene/rig.hpp"

namespace raypool::scene {

// Adds each target to the attributes that `mesh` has, times its weight.
void morph(Mesh& mesh, std::span<const MorphTarget> targets, std::span<const double> weights);

// Moves each vertex to world space by the weighted mean of its joints' transforms. Where they
// mirror, the same side stays in front. A vertex with no weight follows the first joint.
void bend(Mesh& mesh, std::span<const Influences> influences,
          std::span<const glm::dmat4> worldFromMeshByJoint);

}  // namespace raypool::scene
