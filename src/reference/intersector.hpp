#pragma once

#include <optional>
#include <vector>

#include "reference/embree_scene.hpp"
#include "reference/geometry.hpp"
#include "reference/hit.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// A label ray is a camera ray that leaves nothing to chance. A faint one is its second try.
enum class RayKind { Camera, Label, FaintLabel, Scattered };

// Finds what rays meet. Embree proposes triangles in floats, and each is then checked in doubles.
// `random` decides which partly covering surfaces are present.
class Intersector {
public:
    // `geometry` must outlive this.
    explicit Intersector(const Geometry& geometry, BuildEffort effort = BuildEffort::Thorough)
        : geometry_(geometry), scene_(buildEmbreeScene(geometry, effort)) {}

    std::optional<Hit> firstHit(const Ray& ray, RayKind kind, Random& random,
                                double maxDistance = kInfinity) const;

    // Quicker, since it takes any one of several faces that coincide.
    std::optional<Point> nearestPoint(const Ray& ray, RayKind kind, Random& random,
                                      double maxDistance = kInfinity) const;

    // The faces in one place with `point` for a scattered ray from `origin`, whatever lies before
    // them. The first is the point's own, which counts as present.
    std::vector<Face> facesAt(const Point& point, const glm::dvec3& origin, Random& random) const;

private:
    const Geometry& geometry_;
    EmbreeScene scene_;
};

}  // namespace raypool::reference
