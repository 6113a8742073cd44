#version 460
#extension GL_GOOGLE_include_directive : require
// Cuts the triangles that fill their boxes worst into pieces, each of which becomes a leaf (Karras
// and Aila 2013, section 4). The stages weigh the triangles, share out the pieces, and cut them.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { SplitArguments arguments; };
    // clang-format on

#include "build/tile_sums.glsl"

float largest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// Devices may flush a subnormal to zero, which could leave it outside its box.
void growBox(inout BinaryNode box, vec3 corner) {
    uvec3 size = floatBitsToUint(corner) & 0x7fffffffu;
    bvec3 isSubnormal = lessThan(size - 1u, uvec3(0x007fffffu));
    vec3 leastNormal = vec3(uintBitsToFloat(0x00800000u));
    box.lo = min(box.lo, mix(corner, -leastNormal, isSubnormal));
    box.hi = max(box.hi, mix(corner, leastNormal, isSubnormal));
}

// Large for a large triangle whose box is mostly empty. It is an integer, so that the sum does not
// depend on the order of the lanes, and a tile's sum fits in a word.
uint weightOf(Triangle triangle, BinaryNode box) {
    float size = largest(box.hi - box.lo);
    bool standsForBox = triangle.b == triangle.c;
    if (standsForBox || size < 1e-18) return 0u;
    vec3 shadows = abs(
        cross((triangle.b - triangle.a) * BUILD.scale, (triangle.c - triangle.a) * BUILD.scale));
    // Half of an axis-aligned rectangle counts as filling its box. Cut walls cost rays more nodes
    // than they save triangles.
    float waste = halfArea(box) - 1.001 * (shadows.x + shadows.y + shadows.z);
    return uint(8388608.0 * pow(clamp(waste * size * BUILD.scale, 0.0, 3.0), 1.0 / 3.0));
}

// The coarsest plane of the Morton grid that passes through the box, as the top of the BVH tends to
// part its children there.
float planeThrough(BinaryNode box, int axis) {
    uint first = uint(cellOf(box.lo)[axis] + 0.5);
    uint last = uint(max(cellOf(box.hi)[axis] - 0.5, 0.0));
    if (last <= first) return 0.5 * (box.lo[axis] + box.hi[axis]);
    int bit = findMSB(first ^ last);
    float plane = BUILD.origin[axis] + float(last >> bit << bit) / kCells / BUILD.scale;
    return clamp(plane, box.lo[axis], box.hi[axis]);
}

// The box of what lies in `piece` on one side of a plane: below it if `side` is -1, above if 1.
BinaryNode clip(Triangle triangle, BinaryNode piece, int axis, float plane, float side) {
    vec3 lo = vec3(3e38);
    vec3 hi = vec3(-3e38);
    vec3 corners[3] = {triangle.a, triangle.b, triangle.c};
    for (uint i = 0u; i < 3u; ++i) {
        vec3 from = corners[i];
        vec3 to = corners[(i + 1u) % 3u];
        bool isInside = side * from[axis] >= side * plane;
        if (isInside) {
            lo = min(lo, from);
            hi = max(hi, from);
        }
        if (isInside == (side * to[axis] >= side * plane)) continue;
        float share = abs(plane - from[axis]) / max(abs(to[axis] - from[axis]), 1e-37);
        precise vec3 crossing = from + min(share, 1.0) * (to - from);
        crossing[axis] = plane;
        lo = min(lo, crossing);
        hi = max(hi, crossing);
    }
    return BinaryNode(clamp(min(lo, hi), piece.lo, piece.hi), piece.left,
                      clamp(hi, piece.lo, piece.hi), kNoNode);
}

// The first term allows for the triangle test's rounding, as bvh::withMargin explains, and the rest
// for that of the crossings. A flat box stays flat.
BinaryNode withMargin(BinaryNode piece, BinaryNode whole) {
    const float kEightUlps = 1.0 / 1048576.0;
    vec3 extent = whole.hi - whole.lo;
    vec3 margin = min(vec3(kEightUlps * largest(extent)), extent) + kEightUlps * extent +
                  0.25 * kEightUlps * max(abs(whole.lo), abs(whole.hi)) + 1e-36;
    margin *= vec3(notEqual(whole.lo, whole.hi));
    return BinaryNode(piece.lo - margin, piece.left, piece.hi + margin, kNoNode);
}

// A box that is to become several pieces waits in the place of the first of them.
void cutIntoPieces(Triangle triangle, BinaryNode whole, uint count, uint secondPlace) {
    BinaryNode piece = whole;
    uint starts = 1u | 1u << count;  // a bit for each place that holds a box, and one for the end
    uint done = 0u;
    for (uint turn = 0u; turn < 2u * kMostPieces; ++turn) {
        uint pieces = uint(findLSB(starts >> done + 1u)) + 1u;
        if (pieces == 1u) {
            uint place = done == 0u ? BUILD.leafCount + whole.left : secondPlace + done - 1u;
            BUILD.nodes.at[place] = count == 1u ? whole : withMargin(piece, whole);
            if (++done == count) return;
            piece = BUILD.nodes.at[secondPlace + done - 1u];
            continue;
        }
        vec3 extent = piece.hi - piece.lo;
        int axis = extent.x == largest(extent) ? 0 : extent.y >= extent.z ? 1 : 2;
        float plane = planeThrough(piece, axis);
        BinaryNode above = clip(triangle, piece, axis, plane, 1.0);
        piece = clip(triangle, piece, axis, plane, -1.0);
        float size = largest(piece.hi - piece.lo);
        float share = size / max(size + largest(above.hi - above.lo), 1e-37);
        uint below = clamp(uint(share * float(pieces) + 0.5), 1u, pieces - 1u);
        BUILD.nodes.at[secondPlace + done + below - 1u] = above;
        starts |= 1u << done + below;
    }
}

void main() {
    bool hasTriangle = itemIndex() < arguments.triangleCount;
    uint index = min(itemIndex(), arguments.triangleCount - 1u);
    Triangle triangle = arguments.triangles.at[index];
    BinaryNode box = BinaryNode(vec3(3e38), index, vec3(-3e38), kNoNode);
    growBox(box, triangle.a);
    growBox(box, triangle.b);
    growBox(box, triangle.c);

    uint amount = hasTriangle ? weightOf(triangle, box) : 0u;
    if (BUILD.step != kStageWeigh) {
        float total = float(PROGRESS.weight[0]) + 4294967296.0 * float(PROGRESS.weight[1]);
        // Rounding must not take the sum past the limit.
        precise float extra = float(amount) / max(total, 1.0) * 0.999 * arguments.mostExtraPieces;
        amount = min(uint(extra), kMostPieces - 1u);
    }
    Scanned inTile = workgroupScan(amount);

    if (BUILD.step == kStageCutPieces) {
        uint extraBefore = sumOfEarlierTiles(0u) + inTile.before;
        uint secondPlace = BUILD.leafCount + arguments.triangleCount + extraBefore;
        if (hasTriangle) cutIntoPieces(triangle, box, 1u + amount, secondPlace);
    } else if (BUILD.step == kStageCountPieces) {
        recordTileSum(inTile.total, 0u);
        if (gl_LocalInvocationIndex == 0u) atomicAdd(PROGRESS.extraPieces, inTile.total);
    } else if (gl_LocalInvocationIndex == 0u) {
        uint before = atomicAdd(PROGRESS.weight[0], inTile.total);
        if (before + inTile.total < before) atomicAdd(PROGRESS.weight[1], 1u);
    }
}
