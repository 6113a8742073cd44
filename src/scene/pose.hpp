#pragma once

#include <span>
#include <vector>

#include "scene/rig.hpp"

namespace raypool::scene {

glm::dmat4 parentFromNode(const Node& node);

// The world's transform of each node.
std::vector<glm::dmat4> placeNodes(std::span<const Node> nodes,
                                   std::span<const uint32_t> parentsFirst);

// Each looks down its node's -Z, whatever the scale. If the transform flattens the axes that it
// needs, it is moved but not turned, and the result is false.
bool aim(const glm::dmat4& worldFromNode, Camera& camera);
bool aim(const glm::dmat4& worldFromNode, PunctualLight& lamp);

// Whether any node is hidden, at rest or by a clip.
bool hidesNodes(const Rig& rig);

// Deforms and hides what `rig` says to at rest, in a world as it was read. It leaves no
// deformation.
void putToRest(World& world, const Rig& rig);

// Moves a world at rest to where `clip` has it at that time, and reads no vertex. Each node that
// the clip moves starts a body, and each mesh that it bends gets a deformation, in the meshes'
// order. A track holds its first and last keys beyond its ends. Instances and punctual lights leave
// the world while they are hidden.
void pose(World& world, const Rig& rig, const Clip& clip, double seconds);

}  // namespace raypool::scene
