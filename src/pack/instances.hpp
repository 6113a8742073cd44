#pragma once

#include <span>
#include <vector>

#include "pack/layout.hpp"

namespace raypool::pack {

// A BLAS's triangles are stored less `centre`, and then lie within `bounds`.
struct BlasExtent {
    glm::dvec3 centre{0.0};
    Bounds bounds;
};

// Where a layout's instances stand. All is less `extent.centre`, so that a scene far from the
// origin keeps its precision.
struct Instances {
    BlasExtent extent;
    std::vector<interop::Instance> all;     // as yet with no geometry; empty if the layout is flat
    std::vector<interop::Triangle> leaves;  // of the TLAS
};

Instances placeInstances(const Layout& layout, std::span<const BlasExtent> blases);

// The parts of a layout, and the emitting scene::Instances in the order that the parts number them.
struct Parts {
    std::vector<interop::Part> all;
    std::vector<uint32_t> emitters;
};

Parts packParts(const scene::World& world, const Layout& layout);

}  // namespace raypool::pack
