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
    return node < BUILD.triangleCount;
}

// The scale keeps it in range for specks and for huge scenes. `precise` gives both clusters of a
// pair the same value.
float halfArea(vec3 lo, vec3 hi) {
    precise vec3 side = (hi - lo) * BUILD.scale;
    precise float area = fma(side.x, side.y + side.z, side.y * side.z);
    return area;
}

#endif
