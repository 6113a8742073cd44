// What every kernel here starts from. Declare the push constant `arguments` before including this.
#ifndef RAYPOOL_BUILD_BINARY_BVH_GLSL
#define RAYPOOL_BUILD_BINARY_BVH_GLSL

layout(local_size_x = kBuildLanes) in;

#define BUILD arguments.build
#define PROGRESS arguments.build.progress.at[0]

const uint kNoNode = ~0u;
const uint kSlots = 8u;

uint tileIndex() {
    return BUILD.firstTile + gl_WorkGroupID.x;
}

uint itemIndex() {
    return tileIndex() * kBuildLanes + gl_LocalInvocationIndex;
}

bool isSingle(uint node) {
    return node < BUILD.leafCount;
}

// The scale keeps it in range for specks and for huge scenes. `precise` gives both clusters of a
// pair the same value.
float halfArea(vec3 lo, vec3 hi) {
    precise vec3 side = (hi - lo) * BUILD.scale;
    precise float area = fma(side.x, side.y + side.z, side.y * side.z);
    return area;
}

float halfArea(BinaryNode node) {
    return halfArea(node.lo, node.hi);
}

// Where a point lies in the grid that Morton codes count in.
const float kCells = 1048576.0;
vec3 cellOf(vec3 point) {
    return clamp((point - BUILD.origin) * BUILD.scale * kCells, 0.0, kCells - 1.0);
}

#endif
