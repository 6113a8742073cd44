#pragma once

#include <vector>

#include "reference/vectors.hpp"
#include "scene/material.hpp"

namespace raypool::reference {

// A ray's way through a surface, which may or may not be a solid's.
struct Crossing {
    const scene::Material& material;
    bool throughBack = false;
    bool passesSolidsBack = false;  // another's, in the same place
};

// The solids that a path is in: "Inside solids" in docs/light.md. Materials are told apart by their
// addresses, and must outlive this.
class Interior {
public:
    // `shade` is the path's x, which picks its wavelength.
    explicit Interior(double shade) : shade_(shade) {}

    Interior beyond(const Crossing& crossing) const;

    // The index beyond a solid's surface over the index before it.
    double relativeIor(const Crossing& crossing) const;

    Interior withoutDispersion() const;

    Rgb transmittance(double distance) const;

    // The weight of a path whose wavelength matters. Its mean over shades is white.
    Rgb dispersedColor() const;

private:
    double iorOf(const scene::Material& solid) const;
    double mediumIor() const { return solids_.empty() ? 1 : iorOf(*solids_.back()); }

    double shade_;
    std::vector<const scene::Material*> solids_;
};

}  // namespace raypool::reference
