// A split path's branches end in any order. The first writes its result as any path does, and the
// others add theirs to integers, whose sum no order can change.
#ifndef RAYPOOL_FILM_BRANCHES_GLSL
#define RAYPOOL_FILM_BRANCHES_GLSL

#include "interop/guiding.h"
#include "math/scalars.glsl"

INTEROP_WRITABLE_ARRAY(BranchSumArray, uvec4, 16)

// Marks the count of rays in the result of a first branch.
const uint kResultWasSplit = 1u << 31;

// Each channel has a low and a high word, with room for all branches and so with no carry.
const float kLowWordRange = exp2(31.0 - float(kMostSplitBits));

// An item's sums lie after the pass's results. They are its low words and its rays, and then its
// high words and their unit.
uint branchSumsOf(Pass pass, uint item) {
    return (pass.pixelCount << pass.sampleBits) + 2u * item;
}

// At a path's first split. The sums then hold from 2⁻¹⁸ of the picture's level to 2³⁶ times it.
void beginBranches(Pass pass, uint item, float level) {
    BranchSumArray sums = BranchSumArray(pass.results);
    sums.at[branchSumsOf(pass, item)] = uvec4(0u);
    sums.at[branchSumsOf(pass, item) + 1u] =
        uvec4(0u, 0u, 0u, floatBitsToUint(level * exp2(-18.0)));
}

// Rounding by the random number `u` loses no faint light.
void addBranch(Pass pass, uint item, float level, PathResult result, float u) {
    const uint kNanBits = 0x7fc00000u;
    BranchSumArray sums = BranchSumArray(pass.results);
    uint first = branchSumsOf(pass, item);
    if (result.rays != 0u) atomicAdd(sums.at[first].w, result.rays);
    if (result.radiance == vec3(0.0)) return;
    if (!isFinite(result.radiance)) {
        atomicOr(sums.at[first + 1u].w, kNanBits);
        return;
    }
    vec3 units = clamp(result.radiance / (level * exp2(-18.0)), 0.0, square(kLowWordRange));
    vec3 high = floor(units / kLowWordRange);
    vec3 low = units - high * kLowWordRange + u;
    for (uint channel = 0u; channel < 3u; ++channel) {
        atomicAdd(sums.at[first][channel], uint(low[channel]));
        if (high[channel] > 0.0) atomicAdd(sums.at[first + 1u][channel], uint(high[channel]));
    }
}

// Of all its branches, once the pass is done.
PathResult resultOf(Pass pass, uint item) {
    PathResult first = pass.results.at[item];
    if (first.rays < kResultWasSplit) return first;
    uvec4 low = BranchSumArray(pass.results).at[branchSumsOf(pass, item)];
    uvec4 high = BranchSumArray(pass.results).at[branchSumsOf(pass, item) + 1u];
    vec3 others = (vec3(high) * kLowWordRange + vec3(low)) * uintBitsToFloat(high.w);
    return PathResult(first.radiance + others, first.rays - kResultWasSplit + low.w);
}

#endif
