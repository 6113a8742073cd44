#include "reference/interior.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <iterator>

namespace raypool::reference {

Interior Interior::beyond(const Crossing& crossing) const {
    constexpr size_t kMostSolids = 4;
    const scene::Material& material = crossing.material;
    Interior next = *this;
    auto& solids = next.solids_;
    if (crossing.throughBack) {
        const auto latest = std::find(solids.rbegin(), solids.rend(), &material);
        if (latest != solids.rend()) solids.erase(std::next(latest).base());
    }
    if (crossing.passesSolidsBack && !solids.empty()) solids.pop_back();
    if (!crossing.throughBack && material.solid) {
        if (solids.size() == kMostSolids) solids.erase(solids.begin());
        solids.push_back(&material);
    }
    return next;
}

double Interior::relativeIor(const Crossing& crossing) const {
    const scene::Material& solid = crossing.material;
    const bool leavesUnlisted = crossing.throughBack && std::ranges::count(solids_, &solid) == 0;
    return beyond(crossing).mediumIor() / (leavesUnlisted ? iorOf(solid) : mediumIor());
}

Interior Interior::withoutDispersion() const {
    Interior plain = *this;
    plain.shade_ = 0;
    return plain;
}

Rgb Interior::transmittance(double distance) const {
    return solids_.empty() ? Rgb(1) : glm::exp(-distance * Rgb(solids_.back()->absorption));
}

Rgb Interior::dispersedColor() const {
    return 3.0 * glm::clamp(Rgb(-shade_, 1 - std::abs(shade_), shade_), 0.0, 1.0);
}

double Interior::iorOf(const scene::Material& solid) const {
    return std::max(solid.ior + 0.025 * (solid.ior - 1.0) * solid.dispersion * shade_, 1.0);
}

}  // namespace raypool::reference
