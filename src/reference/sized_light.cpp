#include "reference/sized_light.hpp"

namespace raypool::reference {
namespace {

// Of the angle from a light's middle to its rim.
constexpr double kLeastSine = 1e-7;

// A ray meets a light this much sooner than a surface in the same place.
constexpr double kHeadStart = 0x1p-16;

}  // namespace

double coneFalloff(const scene::PunctualLight& lamp, const glm::dvec3& direction) {
    if (lamp.kind != scene::LightKind::Spot) return 1;
    const glm::dvec3 axis = glm::normalize(glm::dvec3(lamp.direction));
    const double outer = std::cos(double{lamp.outerConeRadians});
    const double span = std::max(std::cos(double{lamp.innerConeRadians}) - outer, 0.001);
    return square(std::clamp((-glm::dot(direction, axis) - outer) / span, 0.0, 1.0));
}

double rangeFalloff(const scene::PunctualLight& lamp, double distance) {
    return lamp.range ? std::max(1 - std::pow(distance / *lamp.range, 4), 0.0) : 1;
}

SizedLight::SizedLight(const scene::PunctualLight& lamp, const glm::dvec3& anchor,
                       const glm::dvec3& viewer)
    : lamp_(lamp), toCentre_(isSun() ? -normal() : lamp.position - anchor - viewer) {
    if (isArea()) return;
    const double distance = glm::length(toCentre_);
    size_ =
        std::max(isSun() ? std::sin(0.5 * lamp.angleRadians) : lamp.radius, kLeastSine * distance);
    if (!isSun() && size_ >= distance) return;
    const double sineSquared = std::min(square(size_ / distance), 1.0);
    capHeight_ = sineSquared / (1 + std::sqrt(1 - sineSquared));
}

std::optional<double> SizedLight::distanceAlong(const glm::dvec3& direction) const {
    if (isArea()) {
        const double cosine = -glm::dot(direction, normal());
        const double distance = -glm::dot(toCentre_, normal()) / cosine;
        if (!(cosine > 0 && distance > 0)) return std::nullopt;
        for (const glm::dvec3 half : {lamp_.halfWidth, lamp_.halfHeight}) {
            if (std::abs(glm::dot(distance * direction - toCentre_, half)) > glm::dot(half, half))
                return std::nullopt;
        }
        return (1 - kHeadStart) * distance;
    }
    const bool isInside = capHeight_ == 2;
    if (!isInside && square(glm::distance(direction, glm::normalize(toCentre_))) > 2 * capHeight_)
        return std::nullopt;
    if (isSun()) return kInfinity;
    const double aside = glm::length(glm::cross(toCentre_, direction));
    const double halfChord = std::sqrt(std::max(square(size_) - square(aside), 0.0));
    return (1 - kHeadStart) * (glm::dot(toCentre_, direction) + (isInside ? 1 : -1) * halfChord);
}

Rgb SizedLight::radiance(const glm::dvec3& direction) const {
    if (isArea()) return lamp_.intensity;
    return Rgb(lamp_.intensity) * coneFalloff(lamp_, direction) / (pi * square(size_));
}

glm::dvec3 SizedLight::sample(Random& random) const {
    const double u = random.uniform();
    const double v = random.uniform();
    if (isArea()) {
        return normalizeOr(toCentre_ + (2 * u - 1) * glm::dvec3(lamp_.halfWidth) +
                               (2 * v - 1) * glm::dvec3(lamp_.halfHeight),
                           normal());
    }
    // From the height of the cap, since 1 − cos² would lose a small light to rounding.
    const double drop = u * capHeight_;
    return frameAbout(normalizeOr(toCentre_, normal())) *
           (std::sqrt(drop * (2 - drop)) * onSphere(0, v) + glm::dvec3(0, 0, 1 - drop));
}

double SizedLight::pdf(const glm::dvec3& direction) const {
    if (!isArea()) return 1 / (2 * pi * capHeight_);
    const double area =
        4 * glm::length(glm::cross(glm::dvec3(lamp_.halfWidth), glm::dvec3(lamp_.halfHeight)));
    return square(glm::dot(toCentre_, normal())) /
           (area * std::pow(std::abs(glm::dot(direction, normal())), 3));
}

}  // namespace raypool::reference
