#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "reference/accelerator.hpp"
#include "reference/geometry.hpp"
#include "reference/hit.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// A label ray is a camera ray that leaves nothing to chance. A faint one is its second try.
enum class RayKind { Camera, Label, FaintLabel, Scattered };

// Finds what rays meet. An accelerator proposes triangles, and each is then checked in doubles.
// `random` decides which partly covering surfaces are present.
class Intersector {
public:
    // `geometry` must outlive this.
    Intersector(const Geometry& geometry, std::unique_ptr<Accelerator> accelerator)
        : geometry_(geometry), accelerator_(std::move(accelerator)) {}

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
    std::unique_ptr<Accelerator> accelerator_;
};

}  // namespace raypool::reference
