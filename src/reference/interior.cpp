#include "reference/interior.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <iterator>

namespace raypool::reference {

Interior Interior::beyond(const scene::Material& material, bool throughBack) const {
    constexpr size_t kMostSolids = 4;
    Interior next = *this;
    if (!material.solid) return next;
    auto& solids = next.solids_;
    if (throughBack) {
        const auto latest = std::find(solids.rbegin(), solids.rend(), &material);
        if (latest != solids.rend()) solids.erase(std::next(latest).base());
    } else {
        if (solids.size() == kMostSolids) solids.erase(solids.begin());
        solids.push_back(&material);
    }
    return next;
}

double Interior::relativeIor(const scene::Material& solid, bool throughBack) const {
    const bool leavesUnlisted = throughBack && std::ranges::count(solids_, &solid) == 0;
    return beyond(solid, throughBack).mediumIor() / (leavesUnlisted ? iorOf(solid) : mediumIor());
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
