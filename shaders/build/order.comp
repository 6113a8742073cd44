#version 460
#extension GL_GOOGLE_include_directive : require
// Writes the low and then the high half of each triangle's 60-bit Morton code, for a stable sort
// after each, and last makes a leaf of each triangle. 30 bits would not resolve a model that stands
// on a wide floor.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { OrderArguments arguments; };
    // clang-format on

#include "build/binary_bvh.glsl"

// Devices may flush a subnormal to zero, which could leave it outside its box.
void growBox(inout BinaryNode box, vec3 corner) {
    uvec3 size = floatBitsToUint(corner) & 0x7fffffffu;
    bvec3 isSubnormal = lessThan(size - 1u, uvec3(0x007fffffu));
    vec3 leastNormal = vec3(uintBitsToFloat(0x00800000u));
    box.lo = min(box.lo, mix(corner, -leastNormal, isSubnormal));
    box.hi = max(box.hi, mix(corner, leastNormal, isSubnormal));
}

BinaryNode leafOf(uint index) {
    Triangle triangle = arguments.triangles.at[index];
    BinaryNode leaf = BinaryNode(vec3(3e38), index, vec3(-3e38), kNoNode);
    growBox(leaf, triangle.a);
    growBox(leaf, triangle.b);
    growBox(leaf, triangle.c);
    return leaf;
}

// Of the lowest ten bits of each.
uint interleave(uvec3 cell) {
    cell &= 0x3ffu;
    cell = (cell | cell << 16) & 0x030000ffu;
    cell = (cell | cell << 8) & 0x0300f00fu;
    cell = (cell | cell << 4) & 0x030c30c3u;
    cell = (cell | cell << 2) & 0x09249249u;
    return cell.x << 2 | cell.y << 1 | cell.z;
}

void main() {
    uint item = itemIndex();
    if (item >= BUILD.triangleCount) return;
    if (BUILD.step == kStageLowKeys) arguments.order.at[item] = item;
    BinaryNode leaf = leafOf(arguments.order.at[item]);

    if (BUILD.step == kStageLeaves) {
        BUILD.nodes.at[item] = leaf;
        arguments.clusters.at[item] = Cluster(item, item);
        if (item == 0u) PROGRESS.clusters[0] = BUILD.triangleCount;
        return;
    }
    const float kCells = 1048576.0;
    vec3 place = (0.5 * (leaf.lo + leaf.hi) - arguments.origin) * BUILD.scale;
    uvec3 cell = uvec3(clamp(place * kCells, 0.0, kCells - 1.0));
    arguments.keys.at[item] = interleave(BUILD.step == kStageLowKeys ? cell : cell >> 10);
}
