#include "scene/atmosphere.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/vec2.hpp>
#include <numbers>

namespace raypool::scene {
namespace {

using std::numbers::pi;

// Lengths are in metres.
constexpr double kPlanetRadius = 6371e3;
constexpr double kAirDepth = 80e3;
constexpr glm::dvec3 kWavelengths(615e-9, 545e-9, 455e-9);

// Per metre.
struct Air {
    glm::dvec3 molecules;  // these two scatter
    glm::dvec3 haze;
    glm::dvec3 extinction;
};

Air airAt(double height) {
    // Rayleigh's law, from the index of air, its molecules in a cubic metre and King's factor.
    static const glm::dvec3 moleculesAtGround = 8 * std::pow(pi, 3) * 1.05 / (3 * 2.547e25) *
                                                std::pow(1.000278 * 1.000278 - 1, 2) /
                                                glm::pow(kWavelengths, glm::dvec3(4));
    // The optical depths of a clear day's haze, by Ångström's law, and of ozone's Chappuis band.
    static const glm::dvec3 hazeDepth = 0.1 * glm::pow(kWavelengths / 550e-9, glm::dvec3(-1.3));
    static const glm::dvec3 offBand = (kWavelengths - 595e-9) / 55e-9;
    static const glm::dvec3 ozoneDepth = 0.04 * glm::exp(-0.5 * offBand * offBand);
    constexpr double kHazeAlbedo = 0.95;

    const glm::dvec3 molecules = moleculesAtGround * std::exp(-height / 8400);
    const glm::dvec3 haze = hazeDepth * (std::exp(-height / 1500) / 1500);
    const glm::dvec3 ozone =
        ozoneDepth * (std::max(1 - std::abs(height - 25e3) / 15e3, 0.0) / 15e3);
    return {molecules, kHazeAlbedo * haze, molecules + haze + ozone};
}

double muOfHorizon(double height) {
    return -std::sqrt(height * (2 * kPlanetRadius + height)) / (kPlanetRadius + height);
}

// A line from some height to the ground or into space, in short pieces.
struct Line {
    struct Piece {
        double distance;
        double height;
        glm::dvec3 molecules;  // the shares of its light that these scatter to the line's start
        glm::dvec3 haze;
    };
    std::vector<Piece> pieces;
    glm::dvec3 transmittance{1.0};
    bool endsOnGround;
};

Line march(double height, double mu, int pieceCount) {
    Line line{.endsOnGround = mu < muOfHorizon(height)};
    const double radius = kPlanetRadius + height;
    const double end = kPlanetRadius + (line.endsOnGround ? 0 : kAirDepth);
    const double root = std::sqrt(std::max(radius * radius * (mu * mu - 1) + end * end, 0.0));
    const double length = (line.endsOnGround ? -root : root) - radius * mu;
    // The pieces grow, as the air thins along most lines.
    const double first = length / (pieceCount * pieceCount);
    for (int i = 0; i < pieceCount; ++i) {
        const double distance = first * (i * i + i + 0.5);
        const double there = std::max(
            std::sqrt(radius * radius + distance * (distance + 2 * radius * mu)) - kPlanetRadius,
            0.0);
        const Air air = airAt(there);
        const glm::dvec3 passed = glm::exp(-air.extinction * (first * (2 * i + 1)));
        const glm::dvec3 seen = line.transmittance * (1.0 - passed) / air.extinction;
        line.pieces.push_back({distance, there, seen * air.molecules, seen * air.haze});
        line.transmittance *= passed;
    }
    return line;
}

// The sun's disc takes half a degree to set.
double shareRisen(double muAboveHorizon) {
    return glm::smoothstep(0.0, 0.009, muAboveHorizon);
}

// A function of the height and of a number from 0 to 1. Its rows crowd towards the ground.
class AirTable {
public:
    AirTable(size_t columns, size_t rows, const auto& rowAt) : columns_(columns), rows_(rows) {
        for (size_t row = 0; row < rows; ++row) {
            const auto valueAt = rowAt(kAirDepth * std::pow(shareOf(row, rows), 2));
            for (size_t x = 0; x < columns; ++x) values_.push_back(valueAt(shareOf(x, columns)));
        }
    }

    glm::dvec3 at(double height, double x) const {
        const glm::dvec2 place =
            glm::clamp(glm::dvec2(x, std::sqrt(height / kAirDepth)), 0.0, 1 - 1e-9) *
            glm::dvec2(columns_ - 1, rows_ - 1);
        const glm::dvec2 weight = glm::fract(place);
        const size_t i = static_cast<size_t>(place.y) * columns_ + static_cast<size_t>(place.x);
        return glm::mix(glm::mix(values_[i], values_[i + 1], weight.x),
                        glm::mix(values_[i + columns_], values_[i + columns_ + 1], weight.x),
                        weight.y);
    }

private:
    static double shareOf(size_t index, size_t count) {
        return static_cast<double>(index) / static_cast<double>(count - 1);
    }

    size_t columns_;
    size_t rows_;
    std::vector<glm::dvec3> values_;
};

glm::dvec3 sunlightAt(double height, double muSun) {
    static const AirTable table(64, 32, [](double from) {
        return [from](double x) {
            return march(from, std::lerp(muOfHorizon(from), 1.0, x * x), 32).transmittance;
        };
    });
    const double horizon = muOfHorizon(height);
    if (muSun <= horizon) return glm::dvec3(0.0);
    return shareRisen(muSun - horizon) *
           table.at(height, std::sqrt((muSun - horizon) / (1 - horizon)));
}

double cosineBetween(double muA, double muB, double azimuth) {
    return muA * muB + std::sqrt((1 - muA * muA) * (1 - muB * muB)) * std::cos(azimuth);
}

// The zenith tilts along a line that starts at `height`.
double muSunAt(const Line::Piece& piece, double height, double muSun, double cosSun) {
    return ((kPlanetRadius + height) * muSun + piece.distance * cosSun) /
           (kPlanetRadius + piece.height);
}

// The mean radiance about a point, of light that the air or the land has scattered. It is taken as
// even and as alike all around, so that its orders sum as a geometric series (Hillaire 2020, "A
// scalable and production ready sky and atmosphere rendering technique").
auto diffuseLightBySun(double height) {
    constexpr int kLines = 16;
    constexpr int kAzimuths = 3;
    std::vector<std::pair<double, Line>> lines;
    glm::dvec3 scatteredAgain(0.0);
    for (int i = 0; i < kLines; ++i) {
        const double mu = (2 * i + 1.0) / kLines - 1;
        for (const Line::Piece& piece : lines.emplace_back(mu, march(height, mu, 16)).second.pieces)
            scatteredAgain += (piece.molecules + piece.haze) / double{kLines};
    }
    return [=](double muSun) {
        glm::dvec3 sum(0.0);
        for (const auto& [mu, line] : lines) {
            for (int turn = 0; turn < kAzimuths; ++turn) {
                const double cosSun = cosineBetween(mu, muSun, pi * (turn + 0.5) / kAzimuths);
                double muThere = muSun;
                for (const Line::Piece& piece : line.pieces) {
                    muThere = muSunAt(piece, height, muSun, cosSun);
                    sum += (piece.molecules + piece.haze) * sunlightAt(piece.height, muThere) /
                           (4 * pi);
                }
                if (line.endsOnGround)
                    sum +=
                        line.transmittance * sunlightAt(0, muThere) * (muThere * kLandAlbedo / pi);
            }
        }
        return sum / double{kLines * kAzimuths} / (1.0 - scatteredAgain);
    };
}

glm::dvec3 diffuseLightAt(double height, double muSun) {
    // Twilight fades by orders of magnitude, so the columns crowd about sunset.
    static const AirTable table(49, 12, [](double from) {
        return [lightBy = diffuseLightBySun(from)](double x) {
            return lightBy((2 * x - 1) * std::abs(2 * x - 1));
        };
    });
    return table.at(height, 0.5 + 0.5 * std::copysign(std::sqrt(std::abs(muSun)), muSun));
}

}  // namespace

glm::dvec3 sunTransmittance(double muSun) {
    return shareRisen(muSun) * march(0, std::max(muSun, 0.0), 256).transmittance;
}

glm::dvec3 Inscattering::radiance(double cosSun) const {
    constexpr double kForward = 0.72;  // the mean cosine of Henyey and Greenstein's function
    const double spread = 1 + kForward * (kForward - 2 * cosSun);
    return byMolecules * (3 * (1 + cosSun * cosSun) / (16 * pi)) +
           byHaze * ((1 - kForward * kForward) / (4 * pi * spread * std::sqrt(spread))) + repeated;
}

std::vector<Inscattering> scatterAround(double muView, double muSun, size_t count) {
    const Line line = march(0, muView, 32);
    std::vector<Inscattering> all(count);
    for (size_t i = 0; i < count; ++i) {
        const double azimuth = pi * static_cast<double>(i) / static_cast<double>(count - 1);
        const double cosSun = cosineBetween(muView, muSun, azimuth);
        for (const Line::Piece& piece : line.pieces) {
            const double muThere = muSunAt(piece, 0, muSun, cosSun);
            const glm::dvec3 sunlight = sunlightAt(piece.height, muThere);
            all[i].byMolecules += piece.molecules * sunlight;
            all[i].byHaze += piece.haze * sunlight;
            all[i].repeated +=
                (piece.molecules + piece.haze) * diffuseLightAt(piece.height, muThere);
        }
    }
    return all;
}

}  // namespace raypool::scene
