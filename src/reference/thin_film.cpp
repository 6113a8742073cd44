#include "reference/thin_film.hpp"

#include <glm/common.hpp>

#include "reference/microfacet.hpp"

// Belcour and Barla 2017, A practical extension to microfacet theory for the modeling of varying
// iridescence, with the approximations and the constants of KHR_materials_iridescence.
namespace raypool::reference {
namespace {

// A bell in a colour matching function, over waves a metre.
struct Bell {
    int axis;  // X, Y or Z
    double height;
    double centre;
    double variance;
};

constexpr Bell kBells[] = {{0, 5.4856e-13, 1.6810e6, 4.3278e9},
                           {0, 9.7470e-14, 2.2399e6, 4.5282e9},
                           {1, 4.4201e-13, 1.7953e6, 9.3046e9},
                           {2, 5.2481e-13, 2.2084e6, 6.6121e9}};
constexpr double kAreaOfY = 1.0685e-7;

// The colour of the fringes between two waves whose paths differ by `metres`.
Rgb fringeColor(double metres, const glm::dvec3& phaseShift) {
    const double phase = 2 * pi * metres;
    glm::dvec3 xyz(0);
    for (const Bell& bell : kBells) {
        xyz[bell.axis] += bell.height * std::sqrt(2 * pi * bell.variance) / kAreaOfY *
                          std::cos(bell.centre * phase + phaseShift[bell.axis]) *
                          std::exp(-bell.variance * phase * phase);
    }
    return {glm::dot(xyz, {3.2404542, -1.5371385, -0.4985314}),
            glm::dot(xyz, {-0.9692660, 1.8760108, 0.0415560}),
            glm::dot(xyz, {0.0556434, -0.2040259, 1.0572252})};
}

double schlickBetween(double ior, double otherIor, double cosine) {
    return std::lerp(square((ior - otherIor) / (ior + otherIor)), 1.0, schlickWeight(cosine));
}

}  // namespace

Rgb filmReflectance(const Rgb& base, double filmIor, double filmNm, double cosine) {
    const double cosineInFilm = std::sqrt(1 - (1 - square(cosine)) / square(filmIor));
    const double top = schlickBetween(1, filmIor, cosine);
    Rgb bottom{};
    glm::dvec3 phaseShift{};  // of a round trip: π at each bounce off a lower index
    for (int c = 0; c < 3; ++c) {
        const double amplitude = std::sqrt(std::min(base[c], 0.9999));
        const double baseIor = (1 + amplitude) / (1 - amplitude);
        bottom[c] = schlickBetween(filmIor, baseIor, cosineInFilm);
        phaseShift[c] = baseIor < filmIor ? 2 * pi : pi;
    }
    const Rgb roundTrip = glm::clamp(top * bottom, 1e-5, 0.9999);
    const Rgb returned = square(1 - top) * bottom / (1.0 - roundTrip);
    const double pathMetres = 2e-9 * filmIor * filmNm * cosineInFilm;

    Rgb sum = top + returned;
    Rgb contrast = returned - (1 - top);
    for (const double order : {1.0, 2.0}) {
        contrast *= glm::sqrt(roundTrip);
        sum += 2.0 * contrast * fringeColor(order * pathMetres, order * phaseShift);
    }
    return glm::clamp(sum, 0.0, 1.0);
}

}  // namespace raypool::reference
