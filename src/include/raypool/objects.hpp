#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "raypool/camera.hpp"
#include "raypool/export.hpp"
#include "raypool/material.hpp"

// What a Scene holds, and how its edits name it.
namespace raypool {

// Each counts from 1 within a scene and its copies, and is never given out twice. An ObjectId's
// number is what the `id` AOV shows.
enum class ObjectId : uint32_t {};
enum class MaterialId : uint32_t {};
enum class LightId : uint32_t {};

// A matrix that acts on columns, so rows[0][3] moves along X. Its last row must be 0, 0, 0, 1.
struct Transform {
    std::array<std::array<double, 4>, 4> rows{
        {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

    bool operator==(const Transform&) const = default;
};

// Scales, then turns about the world's X, Y and Z in that order, and then moves to `position`.
RAYPOOL_API Transform transformOf(const Vector3& position, const Vector3& rotationDegrees = {},
                                  const Vector3& scale = {1, 1, 1});

// First `right`, then `left`.
RAYPOOL_API Transform operator*(const Transform& left, const Transform& right);

struct ObjectOptions {
    Transform transform;
    std::string name;
    std::string category;
    bool parts = false;  // makes each node of an asset an object too, and shows those in the AOV
};

// A moment of an asset's animation. The fields are as in LoadOptions, and with neither it is at
// rest.
struct Pose {
    std::optional<std::string> animation;
    std::optional<double> atSeconds;
};

// What is not set stays as it is.
struct NodeChange {
    std::optional<Transform> transform;  // from the node to its file's coordinates
    std::optional<bool> visible;
    std::optional<Transform> worldTransform;  // in place of `transform`
};

// A node of a model that has triangles, whether or not it is an object.
struct NodeInfo {
    uint32_t index = 0;  // within its model
    std::string name;
    ObjectId object{};    // that the `id` AOV shows for it
    Transform transform;  // to its file's coordinates
    Transform worldTransform;
    bool visible = true;
    std::vector<MaterialId> materials;
};

struct ObjectInfo {
    ObjectId id{};
    std::string name;
    std::string category;
    Transform transform;       // to the world; for a node of a file, to that file's coordinates
    Transform worldTransform;  // always to the world
    bool visible = true;
    std::vector<MaterialId> materials;  // that it shows
    std::optional<ObjectId> whole;      // for a node of an asset that was added with `parts`
    Pose pose;
    std::optional<uint32_t> node;  // its index, if it is a node
    std::filesystem::path file;    // of its model; empty for a Mesh
    uint64_t model = 0;            // the same for all objects of one Asset, Mesh or loaded file
};

struct MaterialInfo {
    MaterialId id{};
    std::string name;
    uint32_t label = 0;  // what the `id` AOV shows for it now: its place in the list, from 1
};

enum class LightType { Point, Spot, Sun, Area };

// The sides of an area light. One number makes a square.
struct LightSize {
    double width;
    double height;

    constexpr LightSize(double side = 1) : width(side), height(side) {}
    constexpr LightSize(double across, double up) : width(across), height(up) {}
    bool operator==(const LightSize&) const = default;
};

// Each type ignores the fields of the others. A size, a radius or an angle softens the shadows, and
// is what reflections show.
struct Light {
    LightType type = LightType::Point;
    Vector3 position{0, 1, 0};
    Vector3 target{0, 0, 0};  // all but a point light shine from `position` towards this
    Color color{1, 1, 1};
    float intensity = 1;           // candela; lux for a sun, and radiance for an area light
    LightSize size;                // of an area light
    Vector3 up{0, 1, 0};           // an area light's height runs as near to this as it can
    double radius = 0;             // of a point or a spot
    double angleDegrees = 0;       // a sun's full width, at most 180; the real one's is 0.53
    double innerConeDegrees = 0;   // a spot fades between these two angles from its axis
    double outerConeDegrees = 45;  // at most 90
    std::optional<float> range;    // how far a point or a spot reaches
    bool visible = false;          // to the camera
    std::string name;

    bool operator==(const Light&) const = default;
};

struct LightInfo {
    LightId id{};
    Light light;
    uint32_t label = 0;  // what the `id` AOV shows as an area light's object; else 0
};

}  // namespace raypool
