#include "apps/viewer/handles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace raypool::viewer {
namespace {

using Shape = Handle::Kind;

// These four are shares of an axis's length.
constexpr double kCentreRadius = 0.14;
constexpr double kPlaneFrom = 0.3;
constexpr double kPlaneTo = 0.5;
constexpr double kGrip = 0.09;

constexpr double kLeastSine = 0.2;  // of the angle at which an axis or a plane is seen
constexpr int kRingSides = 48;
constexpr double kTurnStep = std::numbers::pi / 12;
constexpr double kScaleStep = 0.1;
constexpr double kLeastFactor = 0.01;

double reachOf(const Gizmo& gizmo) {
    return gizmo.length * gizmo.view.heightAt(gizmo.pivot);
}

double distanceToLine(const std::vector<glm::dvec2>& line, const glm::dvec2& place) {
    double least = glm::distance(line[0], place);
    for (size_t i = 1; i < line.size(); ++i) {
        const glm::dvec2 side = line[i] - line[i - 1];
        const double along =
            glm::dot(place - line[i - 1], side) / std::max(glm::dot(side, side), 1e-30);
        const glm::dvec2 nearest = line[i - 1] + std::clamp(along, 0.0, 1.0) * side;
        least = std::min(least, glm::distance(nearest, place));
    }
    return least;
}

// From the pivot to where `place` lies on the plane through the pivot.
std::optional<glm::dvec3> onPlane(const Gizmo& gizmo, const glm::dvec3& normal,
                                  const glm::dvec2& place) {
    const Sightline sight = gizmo.view.through(place);
    const double facing = glm::dot(sight.direction, normal);
    if (facing * glm::dot(gizmo.view.directionTo(gizmo.pivot), normal) < 1e-3) return std::nullopt;
    const glm::dvec3 offset = sight.origin - gizmo.pivot;
    return offset - glm::dot(offset, normal) / facing * sight.direction;
}

// Of the plane on which the pointer is followed.
glm::dvec3 dragNormal(const Gizmo& gizmo, const Handle& handle) {
    const glm::dvec3 axis = gizmo.axes[handle.axis];
    const glm::dvec3 sight = gizmo.view.directionTo(gizmo.pivot);
    const bool isEdgeOn = std::abs(glm::dot(axis, sight)) < kLeastSine;
    if (handle.kind == Shape::Centre) return gizmo.view.forward;
    if (handle.kind == Shape::Plane || (handle.kind == Shape::Ring && !isEdgeOn)) return axis;
    return glm::normalize(sight - glm::dot(sight, axis) * axis);
}

}  // namespace

std::vector<Handle> Gizmo::handles() const {
    std::vector<Handle> all;
    if (!view.placeOf(pivot)) return all;
    const auto add = [&](Shape kind, int axis, const std::vector<glm::dvec3>& offsets) {
        Handle handle{kind, axis};
        for (const glm::dvec3& offset : offsets) {
            const std::optional<glm::dvec2> place = view.placeOf(pivot + reachOf(*this) * offset);
            if (!place) return;
            handle.line.push_back(*place);
        }
        all.push_back(std::move(handle));
    };
    if (tool != Tool::Turn) add(Shape::Centre, 0, {glm::dvec3(0)});
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 u = axes[(i + 1) % 3];
        const glm::dvec3 v = axes[(i + 2) % 3];
        if (tool == Tool::Turn) {
            std::vector<glm::dvec3> ring;
            for (int side = 0; side <= kRingSides; ++side) {
                const double angle = 2 * std::numbers::pi * side / kRingSides;
                ring.push_back(std::cos(angle) * u + std::sin(angle) * v);
            }
            add(Shape::Ring, i, ring);
            continue;
        }
        if (glm::length(glm::cross(axes[i], view.directionTo(pivot))) > kLeastSine)
            add(Shape::Axis, i, {2 * kCentreRadius * axes[i], axes[i]});
        if (tool == Tool::Move &&
            std::abs(glm::dot(axes[i], view.directionTo(pivot))) > kLeastSine) {
            add(Shape::Plane, i,
                {kPlaneFrom * (u + v), kPlaneTo * u + kPlaneFrom * v, kPlaneTo * (u + v),
                 kPlaneFrom * u + kPlaneTo * v, kPlaneFrom * (u + v)});
        }
    }
    return all;
}

std::optional<size_t> Gizmo::handleAt(const glm::dvec2& place) const {
    const std::vector<Handle> all = handles();
    std::optional<size_t> nearest;
    double least = kGrip * length;
    for (size_t i = 0; i < all.size(); ++i) {
        const double distance = distanceToLine(all[i].line, place);
        if (all[i].kind == Shape::Centre && distance < kCentreRadius * length) return i;
        if (distance >= least) continue;
        least = distance;
        nearest = i;
    }
    return nearest;
}

std::optional<glm::dmat4> Gizmo::motion(const Handle& handle, const glm::dvec2& from,
                                        const glm::dvec2& to, bool snaps) const {
    const glm::dvec3 normal = dragNormal(*this, handle);
    const std::optional<glm::dvec3> start = onPlane(*this, normal, from);
    const std::optional<glm::dvec3> end = onPlane(*this, normal, to);
    if (!start || !end) return std::nullopt;
    const glm::dvec3 axis = axes[handle.axis];
    const glm::dmat4 identity(1.0);
    const auto stepped = [&](auto x, double step) {
        return snaps ? glm::round(x / step) * step : x;
    };
    const auto aboutPivot = [&](const glm::dmat4& linear) {
        return glm::translate(identity, pivot) * linear * glm::translate(identity, -pivot);
    };

    if (tool == Tool::Move) {
        glm::dvec3 way = *end - *start;
        if (handle.kind == Shape::Axis) way = glm::dot(way, axis) * axis;
        if (handle.kind == Shape::Plane) way -= glm::dot(way, axis) * axis;
        const double step = std::pow(10.0, std::floor(std::log10(reachOf(*this) / 2)));
        return glm::translate(identity, stepped(way, step));
    }
    if (tool == Tool::Turn) {
        // A ring that is seen from its edge is rolled by its near side.
        const double angle =
            normal == axis
                ? std::atan2(glm::dot(glm::cross(*start, *end), axis), glm::dot(*start, *end))
                : glm::dot(*end - *start, glm::cross(normal, axis)) / reachOf(*this);
        return aboutPivot(glm::rotate(identity, stepped(angle, kTurnStep), axis));
    }
    const bool isUniform = handle.kind == Shape::Centre;
    const double factor = isUniform ? std::exp2((to.x - from.x + to.y - from.y) / length)
                                    : glm::dot(*end, axis) / glm::dot(*start, axis);
    const double growth = std::max(stepped(factor, kScaleStep), kLeastFactor) - 1;
    const glm::dmat3 along = isUniform ? glm::dmat3(1.0) : glm::outerProduct(axis, axis);
    return aboutPivot(glm::dmat4(glm::dmat3(1.0) + growth * along));
}

}  // namespace raypool::viewer
