#include "reference/microfacet.hpp"

#include <array>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <mutex>

#include "reference/vectors.hpp"

namespace raypool::reference {
namespace {

// A smooth lobe's albedo dips where n·v is near alpha, so the table's columns step evenly in the
// eighth root of n·v, and its rows in that of alpha.
constexpr int kColumns = 160;
constexpr int kRows = 128;
constexpr double kFirstRowRoot = 0.31622776601683794;  // of kLeastAlpha
constexpr int kQuadratureSteps = 24;

// Integrates f over [lo, hi]: the midpoint rule after a quintic step, which crowds the nodes toward
// the ends, where these integrands change fastest.
glm::dvec2 integrate(double lo, double hi, const auto& f) {
    glm::dvec2 sum(0);
    double weights = 0;
    for (int i = 0; i < kQuadratureSteps; ++i) {
        const double x = (i + 0.5) / kQuadratureSteps;
        const double weight = x * x * (1 - x) * (1 - x);
        sum += weight * f(std::lerp(lo, hi, x * x * x * (10 - 15 * x + 6 * x * x)));
        weights += weight;
    }
    return sum * (hi - lo) / weights;
}

// Integrates over half vectors, at the angle θ from n and φ about it from v. With tan θ = alpha
// tan ψ, the measure D (n·h) dh is sin 2ψ dψ dφ / 2π at any roughness; and dl = 4 (v·h) dh.
glm::dvec2 integrateLobe(double nv, double alpha) {
    const auto overPsi = [&](double phi) {
        const double across = std::sqrt(1 - nv * nv) * std::cos(phi);
        const double horizonTheta = pi / 4 + std::atan2(across, nv) / 2;  // where n·l = 0
        return integrate(0, std::atan(std::tan(horizonTheta) / alpha), [&](double psi) {
            const double tanPsi = std::tan(psi);
            const double tanTheta = alpha * tanPsi;
            const double nh = 1 / std::sqrt(1 + tanTheta * tanTheta);
            const double vh = nh * (nv + across * tanTheta);
            const double nl = 2 * vh * nh - nv;
            const double sin2Psi = 2 * tanPsi / (1 + tanPsi * tanPsi);
            const double s = schlickWeight(vh);
            return glm::dvec2(1 - s, s) * smithVisibility(nv, nl, alpha) * nl * 4.0 * vh / nh *
                   sin2Psi;
        });
    };
    // At grazing views the horizon jumps at φ = π/2. The other half of the circle is symmetric.
    return (integrate(0, pi / 2, overPsi) + integrate(pi / 2, pi, overPsi)) / pi;
}

double eighthRoot(double x) {
    return std::sqrt(std::sqrt(std::sqrt(x)));
}

using TableRow = std::array<glm::dvec2, kColumns>;

// Most scenes use few roughnesses, so a row is computed when it is first read.
const TableRow& tableRow(int row) {
    static std::array<TableRow, kRows> rows;
    static std::array<std::once_flag, kRows> computed;
    std::call_once(computed[row], [row] {
        const double alpha = std::pow(std::lerp(kFirstRowRoot, 1.0, row / (kRows - 1.0)), 8);
        for (int column = 0; column < kColumns; ++column) {
            const double nv = std::max(std::pow(column / (kColumns - 1.0), 8), 1e-12);
            rows[row][column] = integrateLobe(nv, alpha);
        }
    });
    return rows[row];
}

}  // namespace

double ggxDistribution(double nh, double alpha) {
    const double denominator = nh * nh * (alpha * alpha - 1) + 1;
    return alpha * alpha / (pi * denominator * denominator);
}

double smithVisibility(double nv, double nl, double alpha) {
    const double a2 = alpha * alpha;
    return 0.5 /
           (nl * std::sqrt(nv * nv * (1 - a2) + a2) + nv * std::sqrt(nl * nl * (1 - a2) + a2));
}

double schlickWeight(double vh) {
    const double x = 1 - vh;
    return x * x * x * x * x;
}

LobeAlbedo lobeAlbedo(double nv, double alpha) {
    const double x = eighthRoot(nv) * (kColumns - 1);
    const double y = (eighthRoot(alpha) - kFirstRowRoot) / (1 - kFirstRowRoot) * (kRows - 1);
    const int column = std::clamp(static_cast<int>(x), 0, kColumns - 2);
    const int row = std::clamp(static_cast<int>(y), 0, kRows - 2);
    const auto along = [&](const TableRow& values) {
        return glm::mix(values[column], values[column + 1], x - column);
    };
    const glm::dvec2 terms = glm::mix(along(tableRow(row)), along(tableRow(row + 1)), y - row);
    return {terms.x, terms.y};
}

}  // namespace raypool::reference
