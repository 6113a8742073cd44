#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "scene/world.hpp"

// What moves a World, as plain data. An importer keeps its indices in range and its sizes as
// stated.
namespace raypool::scene {

struct Node {
    std::optional<uint32_t> parent;
    std::optional<glm::dmat4> matrix;  // stands in for the next three, and is never animated
    glm::dvec3 translation{0.0};
    glm::dvec4 rotation{0, 0, 0, 1};  // a quaternion (x, y, z, w) of any length
    glm::dvec3 scale{1.0};
    std::vector<double> weights;  // of morph targets; those past the end are 0
    bool visible =
        true;  // false hides its instances and punctual lights, and those of all below it
};

// An instance, a camera or a punctual light of the world, which follows a node.
struct Mount {
    uint32_t index = 0;
    uint32_t node = 0;
    glm::dmat4 nodeFromObject{1.0};
    bool skinned = false;  // joints alone place it, and its node only shows or hides it
};

struct Joint {
    uint32_t node = 0;
    glm::dmat4 jointFromMesh{1.0};
};

using Skin = std::vector<Joint>;

// A mesh of the world that a pose morphs or skins.
struct Deformer {
    uint32_t mesh = 0;
    Shared<Mesh> base;
    uint32_t node = 0;  // whose weights apply to the targets
    std::optional<uint32_t> skin;
    Shared<Deformable> deformable;
};

enum class Property : uint8_t { Translation, Rotation, Scale, Weights, Visible };
enum class Interpolation : uint8_t { Step, Linear, CubicSpline };

struct Track {
    uint32_t node = 0;
    Property property = Property::Translation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> seconds;  // of its keys: at least one, and never falling
    // Each key's numbers in turn. A spline's key is an in-tangent, a value and an out-tangent.
    std::vector<float> values;
    uint32_t firstWeight = 0;  // of those of the node that it sets
};

struct Clip {
    std::string name;
    double seconds = 0;         // the time of its last key
    std::vector<Track> tracks;  // of two for one property, the later counts
    bool usesPointers = false;  // KHR_animation_pointer
};

struct Rig {
    std::vector<Node> nodes;
    std::vector<uint32_t> parentsFirst;  // all the nodes
    std::vector<Mount> instances;
    std::vector<Mount> cameras;
    std::vector<Mount> lights;
    std::vector<Skin> skins;
    std::vector<Deformer> deformers;
    std::vector<Clip> clips;
    glm::dvec3 skinOrigin{0.0};  // skinned meshes are stored from here, and placed back

    // Set if any node can be hidden, and then what the mounts index. Each has a mount, in order.
    struct Contents {
        std::vector<Instance> instances;
        std::vector<PunctualLight> lights;
    };
    std::optional<Contents> whenAllVisible;
};

struct MaterialUse {
    uint32_t mesh = 0;
    uint32_t material = 0;
};

// A named choice of materials.
struct Variant {
    std::string name;
    std::vector<MaterialUse> swaps;
};

}  // namespace raypool::scene
