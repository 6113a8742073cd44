#pragma once

#include <algorithm>
#include <array>
#include <functional>

#include "api/placing/solids.hpp"

// Where a ray crosses a piece's triangles.
namespace raypool::api {

struct Line {
    glm::dvec3 origin{0.0};
    glm::dvec3 direction{0.0};  // distances are in multiples of it
};

// A line that is ready for many boxes.
class BoxProbe {
public:
    explicit BoxProbe(const Line& line)
        // An infinite inverse would give no number for an origin in a box's face.
        : origin_(line.origin), inverse_(glm::clamp(1.0 / line.direction, -1e200, 1e200)) {}

    // Where it enters the box; infinite if it does not before `reach`.
    double entry(const glm::dvec3& lo, const glm::dvec3& hi, double reach) const {
        const glm::dvec3 a = (lo - origin_) * inverse_;
        const glm::dvec3 b = (hi - origin_) * inverse_;
        const glm::dvec3 ins = glm::min(a, b);
        // A line that runs in a face of the box is inside it all along.
        const glm::dvec3 outs =
            glm::mix(glm::max(a, b), glm::dvec3(reach),
                     equal(abs(inverse_), glm::dvec3(1e200)) && lessThanEqual(lo, origin_) &&
                         lessThanEqual(origin_, hi));
        const double in = std::max({ins.x, ins.y, ins.z, 0.0});
        const double out = std::min({outs.x, outs.y, outs.z, reach});
        return in <= out * (1 + 1e-12) ? in : std::numeric_limits<double>::infinity();
    }

    // Calls `visit(index)` for the items whose boxes it enters before `reach`, which `visit` may
    // lower. Nearer ones tend to come first.
    void walk(const bvh::BinaryBvh& bvh, const double& reach, const auto& visit) const {
        if (bvh.nodes.empty()) return;
        const auto entered = [&](uint32_t node) {
            return std::pair(entry(bvh.nodes[node].bounds.lo, bvh.nodes[node].bounds.hi, reach),
                             node);
        };
        std::array<std::pair<double, uint32_t>, kDeepestPlacingLeaf + 2> stack;
        stack[0] = entered(0);
        for (size_t size = 1; size > 0;) {
            const auto [distance, node] = stack[--size];
            if (std::isinf(distance) || distance > reach) continue;
            if (bvh.nodes[node].count == 1) {
                visit(bvh.items[bvh.nodes[node].first].index);
                continue;
            }
            const auto left = entered(bvh::BinaryBvh::left(node));
            const auto right = entered(bvh.right(node));
            stack[size++] = std::max(left, right);
            stack[size++] = std::min(left, right);
        }
    }

private:
    glm::dvec3 origin_;
    glm::dvec3 inverse_;
};

struct Crossing {
    double distance = 0;
    glm::dvec3 normal{0.0};  // of its front, in the mesh's coordinates and of any length
    bool isBack = false;
};

// A piece that is ready for many rays.
class RayTarget {
public:
    explicit RayTarget(const Piece& piece);

    // Visits those between the origin and `reach`, which `visit` may lower.
    void forEachCrossing(const Line& ray, const double& reach,
                         const std::function<void(const Crossing&)>& visit) const;

    glm::dvec3 normalInScene(const Crossing& crossing) const;

private:
    const Piece& piece_;
    std::shared_ptr<const bvh::BinaryBvh> bvh_;
    glm::dmat3 meshFromScene_{0.0};
};

// Whether the pieces, which are of one node, close around the point. Faces that all look inwards
// make a room, and not a body.
bool encloses(std::span<const Piece> pieces, const glm::dvec3& point);

}  // namespace raypool::api
