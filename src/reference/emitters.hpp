#pragma once

#include <utility>
#include <vector>

#include "reference/distribution.hpp"
#include "reference/geometry.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// The emissive triangles as a light.
class Emitters {
public:
    // `geometry` must outlive this.
    explicit Emitters(const Geometry& geometry);

    bool empty() const { return triangles_.empty(); }

    // Picks a triangle by its area times its emissive factor, then a point uniformly within it.
    // Needs !empty().
    Point sample(Random& random) const;

    // The density of sample() at `point`, per solid angle as seen from `viewer`. Needs !empty().
    double pdf(const Point& point, const glm::dvec3& viewer) const;

private:
    const Geometry& geometry_;
    std::vector<std::pair<uint32_t, uint32_t>> triangles_;  // an instance, and an index in its mesh
    Distribution powers_;
};

}  // namespace raypool::reference
