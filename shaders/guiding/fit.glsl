// Turns a cell's sums into its warps and rates. A whole workgroup must call fitCell.
#ifndef RAYPOOL_GUIDING_FIT_GLSL
#define RAYPOOL_GUIDING_FIT_GLSL

#include "guiding/sums.glsl"
#include "guiding/warp.glsl"

// The nodes of a warp, and then its bins.
shared vec3 tree[kWarpNodes + kWarpBins];

mat4x3 quartersOf(uint node) {
    return mat4x3(tree[4u * node + 1u], tree[4u * node + 2u], tree[4u * node + 3u],
                  tree[4u * node + 4u]);
}

// Sets each node to the sum of its bins.
void sumTree() {
    barrier();
    for (uint count = kWarpBins / 4u; count > 0u; count /= 4u) {
        uint node = (count - 1u) / 3u + gl_LocalInvocationIndex;
        if (gl_LocalInvocationIndex < count) tree[node] = quartersOf(node) * vec4(1.0);
        barrier();
    }
}

// How a node's samples should be shared. The quarters move from even shares only as far as their
// differences stand above their noise (James and Stein 1961), so a warp does not learn chance.
vec4 sharesOf(uint node) {
    mat3x4 sums = transpose(quartersOf(node));
    vec4 deviations = sums[kSumOfLight] - dot(sums[kSumOfLight], vec4(0.25));
    float spread = dot(deviations, deviations);
    float noise = dot(sums[kSumOfSquares], vec4(1.0));
    // The least variance comes of following the root of the second moment (Rath et al. 2020).
    vec4 roots = sqrt(sums[kSumOfMoments]);
    if (!(spread > noise) || roots == vec4(0.0)) return vec4(0.25);
    return mix(roots / dot(roots, vec4(1.0)), vec4(0.25), noise / spread);
}

float chanceOfBin(uint bin) {
    float chance = 1.0;
    for (uint node = kWarpNodes + bin; node > 0u; node = (node - 1u) / 4u)
        chance *= sharesOf((node - 1u) / 4u)[(node - 1u) % 4u];
    return chance;
}

// A bin's number has the bits of its column and its row by turns.
uint stepFromBin(uint bin, uint axisBits, bool isUp) {
    return ((isUp ? (bin | ~axisBits) + 1u : (bin & axisBits) - 1u) & axisBits) | bin & ~axisBits;
}

// The mean of the four bins beside one. The rim of a light that only just reaches into a bin is
// easily missed there.
float chanceAbout(uint bin) {
    const uint kColumnBits = 0xaau;
    const uint kRowBits = 0x55u;
    uvec4 beside =
        uvec4((bin & kColumnBits) == 0u ? bin : stepFromBin(bin, kColumnBits, false),
              (bin & kColumnBits) == kColumnBits ? bin : stepFromBin(bin, kColumnBits, true),
              stepFromBin(bin, kRowBits, false), stepFromBin(bin, kRowBits, true)) +
        kWarpNodes;
    return 0.25 * (tree[beside.x].z + tree[beside.y].z + tree[beside.z].z + tree[beside.w].z);
}

// Each lane has the four bins of one node. Returns the sum of the light, and what the sum of its
// squares would be if the bins had these chances.
vec2 sumWithChances(mat4x3 bins, vec4 chances) {
    barrier();
    for (uint i = 0u; i < 4u; ++i) {
        tree[kWarpNodes + 4u * gl_LocalInvocationIndex + i] =
            vec3(bins[i][kSumOfLight], bins[i][kSumOfMoments] / (chances[i] * float(kWarpBins)),
                 chances[i]);
    }
    sumTree();
    return tree[0].xy;
}

// Returns what sumWithChances does.
vec2 fitWarp(LearnArguments given, uint cell, uint warp) {
    const vec4 kEven = vec4(1.0 / float(kWarpBins));
    uint firstBin = 4u * gl_LocalInvocationIndex;
    mat4x3 bins;
    barrier();
    for (uint i = 0u; i < 4u; ++i) {
        for (uint sum = 0u; sum < 3u; ++sum)
            bins[i][sum] = sumOf(given.sums, cell, binSum(warp, firstBin + i, sum));
        tree[kWarpNodes + firstBin + i] = bins[i];
    }
    sumTree();
    float squaresIfEven = tree[0][kSumOfMoments];
    vec4 chances;
    for (uint i = 0u; i < 4u; ++i) chances[i] = chanceOfBin(firstBin + i);
    // Some samples go evenly, to find what the pilot missed.
    chances = mix(chances, kEven, 0.08);
    float squaresLeft = sumWithChances(bins, chances).y / max(squaresIfEven, 1e-30);
    for (uint i = 0u; i < 4u; ++i) chances[i] = mix(chances[i], chanceAbout(firstBin + i), 0.3);
    // A warp's steps spoil some of the stratification, which a small gain does not repay.
    chances = mix(chances, kEven, pow(clamp(squaresLeft, 1e-3, 1.0), 6.0));
    vec2 sums = sumWithChances(bins, chances);
    for (uint node = gl_LocalInvocationIndex; node < kWarpNodes; node += kLearnWorkgroup) {
        given.guiding.cells.at[cell].warps[warp * kWarpNodes + node] =
            packWarpNode(transpose(quartersOf(node))[2]);
    }
    return sums;
}

float quotient(float numerator, float denominator) {
    return numerator / max(denominator, 1e-5);
}

// Of the mean square, at least this much is taken to be variance.
float varianceOf(float meanSquare, float mean) {
    return max(meanSquare - square(mean), 0.05 * meanSquare);
}

void fitCell(LearnArguments given, uint cell) {
    vec2 bounces = fitWarp(given, cell, kBounceWarp);
    vec2 lights = fitWarp(given, cell, kLightWarp);
    if (gl_LocalInvocationIndex != 0u) return;
    CellSumArray sums = given.sums;
    vec2 weights =
        vec2(sumOf(sums, cell, kSumOfDiffuseSquares), sumOf(sums, cell, kSumOfGlossySquares));
    vec2 moments = vec2(bounces.y, sumOf(sums, cell, kSumOfGlossyMoments));
    // A kind of bounce that the pilot seldom took leans on the other.
    float pooled = quotient(moments.x + moments.y, weights.x + weights.y);
    float leaning = 1e-4 * (weights.x + weights.y) + 1e-5;
    vec2 meanSquares = max((moments + leaning * pooled) / (weights + leaning), 0.1 * pooled);
    float diffuseVariance =
        varianceOf(meanSquares.x, quotient(bounces.x, sumOf(sums, cell, kSumOfDiffuse)));
    float lightVariance = varianceOf(quotient(lights.y, sumOf(sums, cell, kSumOfBothSquares)),
                                     quotient(lights.x, sumOf(sums, cell, kSumOfBoth)));
    // Light samples that the pilot never saw get through are still traced now and then.
    float visible =
        (sumOf(sums, cell, kSumOfVisible) + 1.0) / (sumOf(sums, cell, kSumOfUnshadowed) + 1.0);

    GuidingCellArray cells = given.guiding.cells;
    cells.at[cell].mean =
        quotient(bounces.x + sumOf(sums, cell, kSumOfGlossyLight), sumOf(sums, cell, kSumOfBoth));
    cells.at[cell].diffuse = sqrt(meanSquares.x);
    cells.at[cell].glossy = sqrt(meanSquares.y);
    // A branch that only samples light still pays for its shading.
    cells.at[cell].lightDeviation = 0.6 * sqrt(lightVariance);
    cells.at[cell].visibility = sqrt(clamp(visible, 0.003, 1.0));
    cells.at[cell].deviationShare = sqrt(
        quotient(dot(vec2(diffuseVariance, meanSquares.y), weights), dot(meanSquares, weights)));
}

#endif
