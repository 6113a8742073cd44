#pragma once

#include <optional>

#include "reference/embree_scene.hpp"
#include "reference/geometry.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// A label ray is a camera ray that leaves nothing to chance.
enum class RayKind { Camera, Label, Scattered };

// Finds what rays meet. Embree proposes triangles in floats, and each is then checked in doubles.
class Intersector {
public:
    // `geometry` must outlive this.
    explicit Intersector(const Geometry& geometry)
        : geometry_(geometry), scene_(buildEmbreeScene(geometry)) {}

    // `random` decides which partly covering surfaces are present.
    std::optional<Point> firstHit(const Ray& ray, RayKind kind, Random& random,
                                  double maxDistance = kInfinity) const;

private:
    const Geometry& geometry_;
    EmbreeScene scene_;
};

}  // namespace raypool::reference
