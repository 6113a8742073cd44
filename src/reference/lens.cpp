#include "reference/lens.hpp"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace raypool::reference {
namespace {

// The last place of [lo, hi] where `holds`, which it does up to there and not after.
double bisect(double lo, double hi, const auto& holds) {
    for (int i = 0; i < 52; ++i) {
        const double middle = (lo + hi) / 2;
        (holds(middle) ? lo : hi) = middle;
    }
    return lo;
}

double radialFactor(const Distortion& k, double q) {
    return (1 + q * (k.k1 + q * (k.k2 + q * k.k3))) / (1 + q * (k.k4 + q * (k.k5 + q * k.k6)));
}

}  // namespace

Lens::Lens(const Distortion& distortion)
    : k_(distortion), reach_(k_ == Distortion{} ? 0 : findReach()) {}

std::optional<glm::dvec3> Lens::directionAt(const glm::dvec2& distorted) const {
    const auto toward = [](const glm::dvec2& ideal) {
        return glm::normalize(glm::dvec3(ideal.x, -ideal.y, -1));
    };
    const double radius = glm::length(distorted);
    if (k_ == Distortion{} || radius == 0) return toward(distorted);
    const double angle = angleAt(radius);
    const glm::dvec2 outward = distorted / radius;
    if (k_.fisheye) {
        if (radius > radiusAt(reach_)) return std::nullopt;
        return glm::dvec3(std::sin(angle) * glm::dvec2(outward.x, -outward.y), -std::cos(angle));
    }
    // At the reach itself the lens has no slope to follow.
    const auto ideal = undistort(distorted, std::tan(std::min(angle, 0.99 * reach_)) * outward);
    return ideal ? std::optional(toward(*ideal)) : std::nullopt;
}

double Lens::radiusAt(double angle) const {
    if (!k_.fisheye) return std::tan(angle) * radialFactor(k_, square(std::tan(angle)));
    const double q = square(angle);
    return angle * (1 + q * (k_.k1 + q * (k_.k2 + q * (k_.k3 + q * k_.k4))));
}

double Lens::findReach() const {
    constexpr int kSteps = 8192;
    const double widest = glm::radians(k_.fisheye ? 180.0 : 89.0);
    for (int i = 0; i < kSteps; ++i) {
        const double from = widest * i / kSteps;
        const double to = widest * (i + 1) / kSteps;
        // Past a pole of R the radius rises again, but from far below.
        const auto rises = [&](double angle) {
            return radiusAt(angle) > radiusAt(from) && radiusAt(angle + 1e-8) > radiusAt(angle);
        };
        if (!rises(to)) return bisect(from, to, rises);
    }
    return widest;
}

double Lens::angleAt(double radius) const {
    return bisect(0, reach_, [&](double angle) { return radiusAt(angle) < radius; });
}

glm::dvec2 Lens::distort(const glm::dvec2& ideal) const {
    const double a = ideal.x;
    const double b = ideal.y;
    const double q = a * a + b * b;
    return radialFactor(k_, q) * ideal + glm::dvec2(2 * k_.p1 * a * b + k_.p2 * (q + 2 * a * a),
                                                    2 * k_.p2 * a * b + k_.p1 * (q + 2 * b * b));
}

// Newton's method, with each step halved until it helps and stays within the reach.
std::optional<glm::dvec2> Lens::undistort(const glm::dvec2& distorted, glm::dvec2 guess) const {
    const auto miss = [&](const glm::dvec2& ideal) {
        const bool isReached = glm::length(ideal) <= std::tan(reach_);
        return isReached ? glm::distance(distort(ideal), distorted) : kInfinity;
    };
    for (int i = 0; i < 64; ++i) {
        if (miss(guess) <= 1e-12 * glm::length(distorted)) return guess;
        const double h = 1e-6 * glm::length(guess);
        const auto slope = [&](const glm::dvec2& axis) {
            return (distort(guess + h * axis) - distort(guess - h * axis)) / (2 * h);
        };
        glm::dvec2 step =
            glm::inverse(glm::dmat2(slope({1, 0}), slope({0, 1}))) * (distorted - distort(guess));
        for (int halvings = 0; !(miss(guess + step) < miss(guess)); step /= 2) {
            if (++halvings == 32) return std::nullopt;
        }
        guess += step;
    }
    return std::nullopt;
}

}  // namespace raypool::reference
