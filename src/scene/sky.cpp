#include "scene/sky.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>
#include <span>
#include <vector>

#include "core/limits.hpp"
#include "scene/atmosphere.hpp"

namespace raypool::scene {
namespace {

// The sky is the same on both sides of the sun, so only one side is worked out.
constexpr size_t kSideColumns = 256;
constexpr size_t kRowsAboveHorizon = 128;
constexpr size_t kMarchedAzimuths = 9;

// A view this far below the horizon, as a sine, shows 63% land and the rest haze.
constexpr double kHazeBand = 0.2;

double polarAngleOf(size_t row) {
    return std::numbers::pi / 2 * (static_cast<double>(row) + 0.5) / kRowsAboveHorizon;
}

// From the sun's azimuth to the opposite one.
std::vector<glm::dvec3> skyRow(size_t row, double muSun) {
    const double muView = std::cos(polarAngleOf(row));
    const double across = std::sin(polarAngleOf(row)) * std::sqrt(1 - muSun * muSun);
    const std::vector<Inscattering> marched = scatterAround(muView, muSun, kMarchedAzimuths);
    std::vector<glm::dvec3> radiances(kSideColumns);
    for (size_t x = 0; x < kSideColumns; ++x) {
        const double share = (static_cast<double>(x) + 0.5) / kSideColumns;
        const double cosSun = muView * muSun + across * std::cos(std::numbers::pi * share);
        const double place = share * (kMarchedAzimuths - 1);
        const auto before = static_cast<size_t>(place);
        radiances[x] = glm::mix(marched[before].radiance(cosSun),
                                marched[before + 1].radiance(cosSun), glm::fract(place));
    }
    return radiances;
}

void setRow(Image& map, size_t row, std::span<const glm::dvec3> side, const glm::dvec3& lux) {
    float* texels = &map.rgba[4 * row * map.width];
    for (size_t x = 0; x < kSideColumns; ++x) {
        const glm::vec3 radiance = glm::min(lux * side[x], double{limits::kRadiance});
        for (const size_t column : {kSideColumns + x, kSideColumns - 1 - x})
            std::copy_n(&radiance[0], 3, &texels[4 * column]);
    }
}

}  // namespace

Image paintSky(double muSun, const glm::dvec3& lux) {
    using std::numbers::pi;
    muSun = std::clamp(muSun, -1.0, 1.0);
    Image map{2 * kSideColumns, 2 * kRowsAboveHorizon,
              std::vector(kSideColumns * kRowsAboveHorizon * 16, 1.0f)};
    glm::dvec3 irradiance = muSun * sunTransmittance(muSun);
    std::vector<glm::dvec3> side;
    for (size_t row = 0; row < kRowsAboveHorizon; ++row) {
        side = skyRow(row, muSun);
        setRow(map, row, side, lux);
        const double weight =
            std::sin(2 * polarAngleOf(row)) * pi * pi / (2 * kRowsAboveHorizon * kSideColumns);
        for (const glm::dvec3& radiance : side) irradiance += weight * radiance;
    }

    const std::vector<glm::dvec3> horizon = side;
    const glm::dvec3 land = irradiance * (kLandAlbedo / pi);
    for (size_t row = kRowsAboveHorizon; row < map.height; ++row) {
        const double haze = std::exp(std::cos(polarAngleOf(row)) / kHazeBand);
        for (size_t x = 0; x < kSideColumns; ++x) side[x] = glm::mix(land, horizon[x], haze);
        setRow(map, row, side, lux);
    }
    return map;
}

}  // namespace raypool::scene
