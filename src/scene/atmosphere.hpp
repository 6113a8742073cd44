#pragma once

#include <glm/vec3.hpp>
#include <vector>

// Sunlight in clear air about a round planet: "Sky" in docs/light.md. Each `mu` is the cosine of a
// direction with the zenith, and all light is that of a sun of 1 lux above the air.
namespace raypool::scene {

constexpr double kLandAlbedo = 0.35;

// The share of sunlight that reaches the ground in a straight line.
glm::dvec3 sunTransmittance(double muSun);

// The light that the air sends along a line of sight. Its parts change slowly with the direction,
// so they can be interpolated, which the glare about the sun could not.
struct Inscattering {
    glm::dvec3 byMolecules{0.0};  // once; these two lack their phase functions
    glm::dvec3 byHaze{0.0};
    glm::dvec3 repeated{0.0};

    // `cosSun` is that of the angle between the line and the sun.
    glm::dvec3 radiance(double cosSun) const;
};

// For lines of sight from the ground with muView >= 0, at `count` even steps of azimuth from the
// sun's to the opposite one.
std::vector<Inscattering> scatterAround(double muView, double muSun, size_t count);

}  // namespace raypool::scene
