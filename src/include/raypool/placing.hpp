#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "raypool/export.hpp"
#include "raypool/scene.hpp"

// Questions about a scene's triangles, which need no device. Hidden objects and added lights are
// never in the way, and a triangle counts whatever its alpha. A mesh gets a BVH at its first use,
// which lasts through all edits. Any number of threads may ask about a scene that none is editing.
namespace raypool {

struct SceneRay {
    Vector3 origin{};
    Vector3 direction{0, -1, 0};  // of any length but 0
    double maxDistance = std::numeric_limits<double>::infinity();
};

struct SceneHit {
    double distance = 0;
    Vector3 position{};
    Vector3 normal{};   // of the triangle, on the side that the ray came from
    ObjectId object{};  // as the `id` AOV would show it
    uint32_t node = 0;  // for Scene::node
    MaterialId material{};
    bool isBack = false;  // whether that side is the triangle's back
};

struct RayOptions {
    std::vector<ObjectId> ignored;
    bool asCamera = false;  // passes through the backs of single-sided faces
};

// The nearest hit of each ray, at a distance above 0.
RAYPOOL_API std::vector<std::optional<SceneHit>> castRays(const Scene& scene,
                                                          std::span<const SceneRay> rays,
                                                          const RayOptions& options = {});

// Whether their surfaces cross, or one is inside the other. Objects that only touch do not overlap.
RAYPOOL_API bool overlap(const Scene& scene, ObjectId first, ObjectId second);

// All that overlap it, by rising ids as the `id` AOV shows them.
RAYPOOL_API std::vector<ObjectId> findOverlaps(const Scene& scene, ObjectId object);

struct Landing {
    double fall = 0;                  // below 0 if it rose
    std::optional<ObjectId> support;  // none for the floor
};

// Lowers an object along -Y, without turning it, until it touches another or the height `floor`.
// One that overlaps another or starts under the floor is first lifted clear. With nothing
// below it and no floor it stays where it is, and there is no result.
RAYPOOL_API std::optional<Landing> rest(Scene& scene, ObjectId object,
                                        std::optional<double> floor = {});

struct WorldBounds {
    Vector3 min{};
    Vector3 max{};
};

// The least box around an object's triangles, or around one node's, even while the object is
// hidden. Nothing if it has none.
RAYPOOL_API std::optional<WorldBounds> boundsOf(const Scene& scene, ObjectId object,
                                                std::optional<uint32_t> node = {});

}  // namespace raypool
