#include "reference/sheen.hpp"

#include "reference/quadrature.hpp"

namespace raypool::reference {
namespace {

constexpr double kLeastSheenRoughness = 0.1;

double integrateSheen(double roughness, double nv) {
    const glm::dvec3 v = onSphere(nv, 0);
    return 4 * pi * integrate(0, 0.5, [&](double turn) {
               return integrate(
                   0, 1, [&](double z) { return sheenLobe(roughness, v, onSphere(z, turn)) * z; });
           });
}

}  // namespace

double sheenLobe(double roughness, const glm::dvec3& v, const glm::dvec3& l) {
    const double a = square(std::max(roughness, kLeastSheenRoughness));
    const glm::dvec3 h = glm::normalize(v + l);
    return (2 + 1 / a) * std::pow(h.x * h.x + h.y * h.y, 0.5 / a) /
           (8 * pi * (l.z + v.z - l.z * v.z));
}

// It changes fastest at grazing views and low roughness, so the table is densest there.
double sheenLobeAlbedo(double roughness, double nv) {
    static Table<double> table([](double x, double y) {
        return integrateSheen(std::pow(kLeastSheenRoughness, y), x * x);
    });
    return table.read(std::sqrt(nv), -std::log10(std::max(roughness, kLeastSheenRoughness)));
}

}  // namespace raypool::reference
