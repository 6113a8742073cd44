#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/bounds.hpp"
#include "scene/world.hpp"

namespace raypool::scene {

// What can be seen is the meshes' outlines, less the instances that are scaled to nothing. In a
// world where that is nothing, it is all the corners.
enum class Reach { OfWhatIsSeen, OfAllCorners };

// Finds how far a world's placed triangles reach, props aside. It skips the boxes that cannot
// matter, and keeps those boxes with the meshes, so its time then follows the instances.
class Extremes {
public:
    using Convex = std::function<double(const glm::dvec3&)>;

    // `world` must outlive it, and have no deformations.
    explicit Extremes(const World& world, Reach reach = Reach::OfWhatIsSeen);

    bool empty() const { return placed_.empty(); }

    // Whether it has left out any corner.
    bool isTrimmed() const { return isTrimmed_; }

    // The largest value of `measure` at a corner, or minus infinity. Where very many corners of
    // many instances all but tie, it is a bound from above.
    double largest(const Convex& measure) const;

    // The lowest and the highest coordinates. Both are zero if it is empty.
    std::array<glm::dvec3, 2> box() const;

private:
    struct Cloud;
    struct Search;
    struct Placed {
        const Instance* instance;
        const Cloud* cloud;
    };

    void gather(const World& world, Reach reach);
    void dropVanishingInstances();

    std::vector<std::shared_ptr<const Cloud>> clouds_;
    std::vector<Placed> placed_;
    bool isTrimmed_ = false;
};

}  // namespace raypool::scene
