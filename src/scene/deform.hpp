#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <vector>

#include "scene/box.hpp"
#include "scene/mesh.hpp"

// Morphing and skinning, described so that a device can do them.
namespace raypool::scene {

// What it adds to each vertex at a weight of 1. Each is empty or has a value for each position.
// It moves only the attributes that the mesh has.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
    std::array<std::vector<glm::vec2>, kUvSets> uvs;
    std::vector<glm::vec4> colors;
};

// Four joints of a skin for each vertex.
struct Influences {
    std::vector<glm::uvec4> joints;
    std::vector<glm::vec4> weights;  // finite and not negative
};

// How a mesh can be deformed, which is the same in every pose.
struct Deformable {
    std::vector<MorphTarget> targets;
    std::vector<Influences> influences;
};

// One pose of one of World::meshes. Other entries there may be the same mesh in other poses.
struct Deformation {
    uint32_t mesh = 0;
    Shared<Deformable> deformable;
    std::vector<double> weights;     // one for each target
    std::vector<glm::dmat4> joints;  // from the mesh's space to its posed one; empty with no skin
};

// Adds each target times its weight. Then moves each vertex by the weighted mean of its joints, or
// by the first joint if it has no weight. Where they mirror, the same side stays in front.
Mesh deformed(Mesh base, const Deformation& deformation);

// A box that holds the deformed mesh. After a first call for a mesh, it reads no vertex. It is
// endless unless every number of the deformed mesh is sure to be finite.
Box reachOf(const Shared<Mesh>& base, const Deformation& deformation);

struct World;

// The same world with its deformations applied, so that it has none left.
World baked(World world);

}  // namespace raypool::scene
