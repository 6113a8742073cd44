#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "bvh/meshes.hpp"
#include "bvh/slots.hpp"
#include "core/bounds.hpp"

namespace raypool::bvh::test {

// Walks a whole tree, from either builder, and measures it. It checks the promises that all trees
// keep, and counts the faults that only some are free of.
class Audit {
public:
    Audit(const Mesh& mesh, const WideBvh& tree) {
        Walk walk{mesh, tree};
        visit(walk, 0, 1);
        EXPECT_EQ(walk.nodes, tree.nodes.size());
        EXPECT_LE(depth, interop::kMaxBvhDepth);
        EXPECT_TRUE(walk.triangles == tree.triangles) << "triangles are not in depth-first order";

        std::vector<uint32_t> everyTriangle(mesh.size());
        std::iota(everyTriangle.begin(), everyTriangle.end(), 0u);
        std::sort(walk.triangles.begin(), walk.triangles.end());
        repeats_ = walk.triangles.size() - mesh.size();
        walk.triangles.erase(std::unique(walk.triangles.begin(), walk.triangles.end()),
                             walk.triangles.end());
        EXPECT_TRUE(walk.triangles == everyTriangle) << "a triangle is lost";
    }

    // Each triangle is in one leaf, and each plane encloses what it should, within `steps` of its
    // grid.
    void expectWholeTriangles(double steps) const {
        EXPECT_EQ(repeats_, 0);
        EXPECT_EQ(leakyPlanes_, 0);
        EXPECT_LE(widestGap_, steps);
    }

    uint32_t depth = 0;
    double cost =
        0;  // the nodes that a random line enters, and half of the triangles that it tests
    uint32_t coarseGrids = 0;  // axes on which a finer grid would span the node's triangles

private:
    struct Walk {
        const Mesh& mesh;
        const WideBvh& tree;
        std::vector<uint32_t> triangles;
        size_t nodes = 0;
    };

    Bounds visit(Walk& walk, uint32_t index, uint32_t level) {
        ++walk.nodes;
        depth = std::max(depth, level);
        const interop::WideNode& node = walk.tree.nodes.at(index);
        Bounds all;
        for (const bool inner : {false, true}) {
            for (uint32_t number = 0; number < 8; ++number) {
                const Slot slot = readSlot(walk.tree, node, number);
                if (slot.inner != inner) continue;
                EXPECT_EQ(node.contents >> 3 * number & 7,
                          inner ? 0 : (1u << slot.triangles.size()) - 1);
                const Bounds held =
                    inner ? visit(walk, slot.child, level + 1) : visitLeaf(walk, slot);
                if (held.empty()) continue;
                measurePlanes(node, slot, held);
                const glm::dvec3 side = slot.hi - slot.lo;
                cost += (side.x * (side.y + side.z) + side.y * side.z) *
                        (inner ? 1 : 0.5 * static_cast<double>(slot.triangles.size()));
                all.grow(held);
            }
        }
        measureGrid(node, all);
        return all;
    }

    static Bounds visitLeaf(Walk& walk, const Slot& slot) {
        Bounds held;
        for (const uint32_t triangle : slot.triangles) {
            walk.triangles.push_back(triangle);
            for (const glm::vec3& corner : walk.mesh.at(triangle)) held.grow(corner);
        }
        return held;
    }

    // The sign of `point - origin - plane` in exact arithmetic, by Knuth's TwoSum.
    static double sideOf(double point, double origin, double plane) {
        const double rounded = point - origin;
        const double originPart = point - rounded;
        const double lost = (point - (rounded + originPart)) + (originPart - origin);
        return rounded == plane ? lost : rounded - plane;
    }

    void measurePlanes(const interop::WideNode& node, const Slot& slot, const Bounds& held) {
        for (int axis = 0; axis < 3; ++axis) {
            const double below = sideOf(held.lo[axis], node.origin[axis], slot.lo[axis]);
            const double above = -sideOf(held.hi[axis], node.origin[axis], slot.hi[axis]);
            leakyPlanes_ += std::min(below, above) < 0;
            widestGap_ = std::max(widestGap_, std::max(below, above) / stepOf(node)[axis]);
        }
    }

    void measureGrid(const interop::WideNode& node, const Bounds& all) {
        for (int axis = 0; axis < 3; ++axis) {
            const float step = stepOf(node)[axis];
            EXPECT_TRUE(std::isnormal(step) && step > 0.0f) << step;
            if (step == std::numeric_limits<float>::min()) continue;
            const uint32_t unit = axis == 2 ? 1 : 1u << 16;
            const auto finer = std::bit_cast<float>(std::bit_cast<uint32_t>(step) - unit);
            coarseGrids += 255.0 * finer > double{all.hi[axis]} - all.lo[axis];
        }
    }

    size_t repeats_ = 0;
    uint32_t leakyPlanes_ = 0;
    double widestGap_ = 0;  // between a plane and what it encloses, in steps
};

}  // namespace raypool::bvh::test
