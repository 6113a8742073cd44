#include "reference/microfacet.hpp"

#include "reference/quadrature.hpp"

namespace raypool::reference {
namespace {

constexpr double kFirstRowRoot = 0.31622776601683794;  // the eighth, of kLeastAlpha

// Into the space where the facets form a hemisphere.
glm::dvec3 stretch(const Ggx& ggx, const glm::dvec3& v) {
    return {ggx.alphaX * v.x, ggx.alphaY * v.y, v.z};
}

// Integrates over half vectors, at the angle θ from n and φ about it from v. With tan θ = alpha
// tan ψ, the measure D (n·h) dh is sin 2ψ dψ dφ / 2π at any roughness; and dl = 4 (v·h) dh.
glm::dvec2 integrateLobe(double nv, double alpha) {
    const auto stretchedLength = [&](double z) {
        return std::sqrt(std::lerp(z * z, 1, square(alpha)));
    };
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
            const double visibility = 0.5 / (nl * stretchedLength(nv) + nv * stretchedLength(nl));
            return glm::dvec2(1 - s, s) * visibility * nl * 4.0 * vh / nh * sin2Psi;
        });
    };
    // At grazing views the horizon jumps at φ = π/2. The other half of the circle is symmetric.
    return (integrate(0, pi / 2, overPsi) + integrate(pi / 2, pi, overPsi)) / pi;
}

double eighthRoot(double x) {
    return std::sqrt(std::sqrt(std::sqrt(x)));
}

// A smooth lobe's albedo dips where n·v is near alpha, so the table's columns step evenly in the
// eighth root of n·v, and its rows in that of alpha.
glm::dvec2 tabulatedAlbedo(double nv, double alpha) {
    static Table<glm::dvec2> table([](double x, double y) {
        return integrateLobe(std::max(std::pow(x, 8), 1e-12),
                             std::pow(std::lerp(kFirstRowRoot, 1.0, y), 8));
    });
    return table.read(eighthRoot(nv), (eighthRoot(alpha) - kFirstRowRoot) / (1 - kFirstRowRoot));
}

glm::dvec2 estimatedAlbedo(const Ggx& ggx, const glm::dvec3& v, Random& random) {
    return ggx.meanOverVisible(v, random, [&](const glm::dvec3& h) {
        const glm::dvec3 l = glm::reflect(-v, h);
        const double s = schlickWeight(glm::dot(v, h));
        return glm::dvec2(1 - s, s) * (l.z > 0 ? ggx.unshadowed(v, l) : 0);
    });
}

}  // namespace

Ggx Ggx::fromRoughness(double roughness, double anisotropy) {
    const double alpha = std::max(square(roughness), kLeastAlpha);
    return {std::lerp(alpha, 1.0, square(anisotropy)), alpha};
}

double Ggx::distribution(const glm::dvec3& h) const {
    return 1 /
           (pi * alphaX * alphaY * square(square(h.x / alphaX) + square(h.y / alphaY) + h.z * h.z));
}

double Ggx::visibility(const glm::dvec3& v, const glm::dvec3& l) const {
    return 0.5 /
           (std::abs(l.z) * glm::length(stretch(*this, v)) + v.z * glm::length(stretch(*this, l)));
}

// A mirrored hemisphere spreads parallel rays evenly over a cap of the sphere (Dupuy and Benyoub
// 2023, Sampling visible GGX normals with spherical caps).
glm::dvec3 Ggx::visibleNormal(const glm::dvec3& v, const glm::dvec2& unit) const {
    const glm::dvec3 stretched = glm::normalize(stretch(*this, v));
    const glm::dvec3 mirrored = onSphere(1 - unit.y * (1 + stretched.z), unit.x);
    return normalizeOr(stretch(*this, stretched + mirrored), {0, 0, 1});
}

double Ggx::visibleDensity(const glm::dvec3& v, const glm::dvec3& h) const {
    return 2 * std::max(glm::dot(v, h), 0.0) * distribution(h) /
           (v.z + glm::length(stretch(*this, v)));
}

double Ggx::unshadowed(const glm::dvec3& v, const glm::dvec3& l) const {
    return 2 * visibility(v, l) * std::abs(l.z) * (v.z + glm::length(stretch(*this, v)));
}

double schlickWeight(double vh) {
    const double x = std::max(1 - vh, 0.0);
    return x * x * x * x * x;
}

LobeAlbedo lobeAlbedo(const Ggx& ggx, const glm::dvec3& v, Random& random) {
    const glm::dvec2 terms = ggx.alphaX == ggx.alphaY ? tabulatedAlbedo(v.z, ggx.alphaY)
                                                      : estimatedAlbedo(ggx, v, random);
    return {terms.x, terms.y};
}

}  // namespace raypool::reference
