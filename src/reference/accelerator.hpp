#pragma once

#include <functional>
#include <vector>

#include "reference/geometry.hpp"

namespace raypool::reference {

// Finds the triangles that a ray runs through. Any number of threads may use it at once.
class Accelerator {
public:
    using Accepts = std::function<bool(double distance, uint32_t instance, uint32_t index)>;

    virtual ~Accelerator() = default;

    // Calls `accepts` for the triangles between two distances, in any order. Those that lie beyond
    // an accepted one may be left out. No ray slips between triangles that share an edge.
    virtual void propose(const Ray& ray, double from, double to, const Accepts& accepts) const = 0;
};

// How an instance gets into the world's BVH.
enum class Placing {
    Copied,  // triangle by triangle
    Shared,  // as a reference to one BVH for all instances of its mesh
    Absent,  // it has no area, as when a scale of 0 hides it
};

std::vector<Placing> choosePlacings(const scene::World& world);

}  // namespace raypool::reference
