#include "reference/environment_light.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <utility>

#include "reference/texture.hpp"

namespace raypool::reference {
namespace {

// Filtering spreads each texel's light into its neighbours' cells, so a cell is weighed by the
// filtered map. That is bilinear within each quarter of the cell, so their centres give its mean.
double meanOverCell(const Image& map, uint32_t column, uint32_t row) {
    double sum = 0;
    for (const double y : {row + 0.25, row + 0.75}) {
        for (const double x : {column + 0.25, column + 0.75}) {
            sum += mean(glm::abs(Rgb(readMap(map, {x / map.width, y / map.height}))));
        }
    }
    return sum / 4;
}

}  // namespace

EnvironmentLight::EnvironmentLight(Environment map, double strength, double rotationDegrees)
    : map_(std::move(map)), strength_(strength), rotation_(glm::radians(rotationDegrees)) {
    std::vector<double> powers;
    for (uint32_t row = 0; row < map_->height; ++row) {
        const double solidAngle = solidAngleOfTexel(row);
        for (uint32_t column = 0; column < map_->width; ++column) {
            powers.push_back(strength * solidAngle * meanOverCell(*map_, column, row));
        }
    }
    texels_ = Distribution(std::move(powers));
}

Rgb EnvironmentLight::radiance(const glm::dvec3& direction) const {
    return strength_ * Rgb(readMap(*map_, uvOf(direction)));
}

glm::dvec3 EnvironmentLight::sample(Random& random) const {
    const size_t texel = texels_.sample(random);
    const size_t row = texel / map_->width;
    const double u = (static_cast<double>(texel % map_->width) + random.uniform()) / map_->width;
    const double azimuth = 2 * pi * (u - 0.5) - rotation_;
    // Equal steps in height have equal areas on a sphere.
    const double y = std::lerp(heightOfRowTop(row), heightOfRowTop(row + 1), random.uniform());
    const double radius = std::sqrt(1 - y * y);
    return {radius * std::cos(azimuth), y, radius * std::sin(azimuth)};
}

double EnvironmentLight::pdf(const glm::dvec3& direction) const {
    if (isBlack()) return 0;
    const glm::uvec2 size(map_->width, map_->height);
    const glm::uvec2 texel = glm::min(glm::uvec2(uvOf(direction) * glm::dvec2(size)), size - 1u);
    return texels_.chance(size_t{texel.y} * size.x + texel.x) / solidAngleOfTexel(texel.y);
}

glm::dvec2 EnvironmentLight::uvOf(const glm::dvec3& direction) const {
    return {glm::fract(0.5 + (std::atan2(direction.z, direction.x) + rotation_) / (2 * pi)),
            std::acos(std::clamp(direction.y, -1.0, 1.0)) / pi};
}

double EnvironmentLight::heightOfRowTop(size_t row) const {
    return std::cos(pi * static_cast<double>(row) / map_->height);
}

double EnvironmentLight::solidAngleOfTexel(size_t row) const {
    return 2 * pi / map_->width * (heightOfRowTop(row) - heightOfRowTop(row + 1));
}

}  // namespace raypool::reference
