#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <map>
#include <string>
#include <vector>

#include "raypool/labels.hpp"
#include "scene/world.hpp"

// A pose estimator finds a rotation and a translation of a known shape. So an object's scale, and
// the bends of its animation, must go into that shape.
namespace raypool::labels {

struct RigidModel {
    struct Part {
        scene::Shared<scene::Mesh> mesh;
        glm::dmat4 modelFromMesh;
    };

    std::vector<Part> parts;
    std::string digest;        // of the shape: the same wherever it stands and however it is turned
    Transform worldFromModel;  // it only turns and moves
};

// One for each label, with the object's own origin and axes.
std::map<ObjectId, RigidModel> rigidModelsOf(const Scene& scene,
                                             const std::vector<ObjectLabel>& labelled);

struct ModelFile {
    std::string ply;  // binary, with normals, and with only the vertices that triangles use
    Vector3 lowest{};
    Vector3 size{};
    double diameter = 0;  // the greatest distance between two vertices
};

ModelFile fileOf(const RigidModel& model, double unitsPerMetre);

}  // namespace raypool::labels
