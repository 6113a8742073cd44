#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <span>

#include "bvh/wide_bvh.hpp"

namespace raypool::bvh::test {

// One slot of a node, read by the words of wide_node.h and with none of the builder's code.
struct Slot {
    glm::dvec3 lo;  // measured from the node's origin, and so exact
    glm::dvec3 hi;
    bool inner;
    uint32_t child;
    std::span<const uint32_t> triangles;
};

inline glm::vec3 stepOf(const interop::WideNode& node) {
    return {std::bit_cast<float>(node.stepXY & 0xffff0000u),
            std::bit_cast<float>(node.stepXY << 16), node.stepZ};
}

inline Slot readSlot(const WideBvh& tree, const interop::WideNode& node, uint32_t slot) {
    const auto planes = [&](uint32_t firstWord) {
        const auto word = static_cast<int>(firstWord + slot / 4);
        const glm::uvec3 words(node.planesX[word], node.planesY[word], node.planesZ[word]);
        return glm::dvec3((words >> 8 * (slot % 4)) & 255u) * glm::dvec3(stepOf(node));
    };
    const auto countBits = [&](uint32_t first, uint32_t count) {
        return static_cast<uint32_t>(std::popcount(node.contents >> first & ((1u << count) - 1)));
    };
    return {
        .lo = planes(0),
        .hi = planes(2),
        .inner = countBits(24 + slot, 1) == 1,
        .child = node.firstChild + countBits(24, slot),
        .triangles =
            std::span(tree.triangles)
                .subspan(node.firstTriangle + countBits(0, 3 * slot), countBits(3 * slot, 3)),
    };
}

// Whether some leaf names the triangle, with `point` in its box and in every box above it.
inline bool holdsAt(const WideBvh& tree, uint32_t triangle, const glm::dvec3& point,
                    uint32_t index = 0) {
    const interop::WideNode& node = tree.nodes[index];
    const glm::dvec3 local = point - glm::dvec3(node.origin);
    for (uint32_t number = 0; number < 8; ++number) {
        const Slot slot = readSlot(tree, node, number);
        if (glm::max(local, slot.lo) != glm::min(local, slot.hi)) continue;
        if (slot.inner ? holdsAt(tree, triangle, point, slot.child)
                       : std::ranges::count(slot.triangles, triangle) > 0) {
            return true;
        }
    }
    return false;
}

}  // namespace raypool::bvh::test
