#include "api/flattener.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <numbers>

#include "api/lens.hpp"
#include "pack/view.hpp"
#include "raypool/calibration.hpp"

namespace raypool::api {
namespace {

constexpr double kMostBendPixels = 0.02;
constexpr double kMostBendOutside = 0.25;  // the frame, where pixels are only counted
constexpr double kStraightPixels = 4;      // no lens bends so short an edge by that much
// In radians. A longer edge could bend both ways, and hide that from a test of its middle.
constexpr double kLongestArc = 0.1;
constexpr int kMostLevels = 48;

double focalLengthOf(const Camera& camera, const glm::uvec2& size) {
    if (camera.orthographicHeight) return size.y / *camera.orthographicHeight;
    const Intrinsics k = intrinsicsOf(camera, size.x, size.y);
    return std::max(k.fx, k.fy);
}

double chordOf(const Corner& a, const Corner& b) {
    return glm::distance(glm::normalize(a.point), glm::normalize(b.point));
}

}  // namespace

Flattener::Flattener(const Camera& camera, const glm::uvec2& size)
    : projection_(atOrigin(camera), size),
      size_(size),
      isOrthographic_(camera.orthographicHeight.has_value()),
      isDistorted_(pack::isDistorted(camera)),
      isFisheye_(isDistorted_ && camera.distortion.fisheye),
      nearPlane_(camera.nearPlane),
      focalLength_(focalLengthOf(camera, size)) {
    if (!isDistorted_) return;
    widestCosine_ = std::cos(findWidestAngle(1.02));
    // With this margin, triangles that lose a corner are dropped before they are tiny.
    leastCosine_ = std::cos(findWidestAngle(1.5));
}

// Where the lens's reach ends, or else where it is `margin` times as far out as the canvas goes.
double Flattener::findWidestAngle(double margin) const {
    constexpr int kSides = 16;
    const glm::dvec2 centre = projection_.pixelOf({0, 0, 1}).value();
    const glm::dvec2 half = 0.5 * size_;
    const double farthest = margin * glm::length(glm::abs(centre - half) + 3.0 * half);
    double widest = 0;
    for (int side = 0; side < kSides; ++side) {
        const double turn = 2 * std::numbers::pi * side / kSides;
        const glm::dvec2 outward(std::cos(turn), std::sin(turn));
        double angle = 0;
        for (int halvings = 1; halvings < 30; ++halvings) {
            const double next = angle + std::ldexp(std::numbers::pi, -halvings);
            const auto pixel = projection_.pixelOf({std::sin(next) * outward, std::cos(next)});
            if (pixel && glm::distance(*pixel, centre) < farthest) angle = next;
        }
        widest = std::max(widest, angle);
    }
    return widest;
}

Corner Flattener::place(const glm::dvec3& point) const {
    if (isDistorted_ && point.z <= leastCosine_ * glm::length(point)) return {point};
    const std::optional<glm::dvec2> pixel = projection_.pixelOf(point);
    return {point, {}, pixel.value_or(glm::dvec2(0)) - 0.5, pixel.has_value()};
}

double Flattener::divisorOf(const glm::dvec3& point) const {
    if (isOrthographic_) return 1;
    return isFisheye_ ? glm::length(point) : point.z;
}

double Flattener::doubtInPixels() const {
    constexpr double kRayRounding = 1e-5;
    const double reach = std::max(isOrthographic_ ? 0 : focalLength_, glm::length(size_));
    return kRayRounding * reach + (isDistorted_ ? 2 * kMostBendPixels : 0);
}

double Flattener::facingOf(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) const {
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    return isOrthographic_ ? -normal.z : -glm::dot(normal, a);
}

double Flattener::nearestFor(double reach) const {
    if (isFisheye_) return -std::numeric_limits<double>::infinity();
    // Nearer points would have pixels so large that an edge to them lost its precision.
    return isOrthographic_ ? nearPlane_ : std::max(nearPlane_, 1e-8 * reach);
}

// It gives the same bits for either order of the ends.
Corner Flattener::between(const Corner& a, double shareOfA, const Corner& b,
                          double shareOfB) const {
    const double sum = shareOfA + shareOfB;
    Corner made = place((shareOfA * a.point + shareOfB * b.point) / sum);
    made.weights = (shareOfA * a.weights + shareOfB * b.weights) / sum;
    return made;
}

void Flattener::flatten(const Corner& a, const Corner& b, const Corner& c, double nearest,
                        const Emit& emit) const {
    if (std::min({a.point.z, b.point.z, c.point.z}) >= nearest)
        return subdivide(a, b, c, kMostLevels, emit);
    const std::array corners{a, b, c};
    std::array<Corner, 4> kept;
    size_t count = 0;
    for (size_t i = 0; i < 3; ++i) {
        const Corner& from = corners[i];
        const Corner& to = corners[(i + 1) % 3];
        const double fromPast = from.point.z - nearest;
        const double toPast = to.point.z - nearest;
        if (fromPast >= 0) kept[count++] = from;
        if ((fromPast >= 0) != (toPast >= 0))
            kept[count++] = between(from, std::abs(toPast), to, std::abs(fromPast));
    }
    for (size_t i = 2; i < count; ++i) subdivide(kept[0], kept[i - 1], kept[i], kMostLevels, emit);
}

// Midway in the picture if the lens did not distort, or else midway in angle.
Corner Flattener::middleOf(const Corner& a, const Corner& b) const {
    if (a.hasPixel && b.hasPixel) return between(a, divisorOf(b.point), b, divisorOf(a.point));
    return between(a, glm::length(b.point), b, glm::length(a.point));
}

// Its length as seen from the eye, or 0 if it may stay. That follows from the edge alone, so the
// triangles on its two sides agree.
double Flattener::urgeToHalve(const Corner& a, const Corner& b) const {
    const bool isShown = a.hasPixel && b.hasPixel;
    if (isShown && glm::distance(a.pixel, b.pixel) < kStraightPixels) return 0;
    const double chord = chordOf(a, b);
    if (!(chord > pixelWidthAt(1))) return 0;
    if (!isShown || chord > kLongestArc) return chord;
    const Corner middle = middleOf(a, b);
    const glm::dvec2 outside =
        glm::max(glm::min(a.pixel, b.pixel) - size_, -1.0 - glm::max(a.pixel, b.pixel));
    const double most = std::max(outside.x, outside.y) > 0 ? kMostBendOutside : kMostBendPixels;
    return glm::distance(middle.pixel, 0.5 * (a.pixel + b.pixel)) > most ? chord : 0;
}

bool Flattener::isOutOfReach(const Corner& a, const Corner& b, const Corner& c) const {
    if (a.point.z > widestCosine_ * glm::length(a.point)) return false;
    const double chord = std::max(chordOf(a, b), chordOf(a, c));
    const double angle = std::atan2(glm::length(glm::dvec2(a.point)), a.point.z);
    return chord < 1 && std::cos(std::max(angle - 2 * std::asin(chord / 2), 0.0)) < widestCosine_;
}

void Flattener::subdivide(const Corner& a, const Corner& b, const Corner& c, int levelsLeft,
                          const Emit& emit) const {
    if (isDistorted_ && levelsLeft > 0) {
        if (isOutOfReach(a, b, c)) return;
        const std::array corners{&a, &b, &c};
        const std::array urges{urgeToHalve(b, c), urgeToHalve(c, a), urgeToHalve(a, b)};
        const size_t apex = std::ranges::max_element(urges) - urges.begin();
        if (urges[apex] > 0) {
            const Corner& from = *corners[(apex + 1) % 3];
            const Corner& to = *corners[(apex + 2) % 3];
            const Corner middle = middleOf(from, to);
            subdivide(*corners[apex], from, middle, levelsLeft - 1, emit);
            subdivide(*corners[apex], middle, to, levelsLeft - 1, emit);
            return;
        }
    }
    if (a.hasPixel && b.hasPixel && c.hasPixel) emit(a, b, c);
}

}  // namespace raypool::api
