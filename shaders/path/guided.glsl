// What a vertex makes of its view's Guiding: how many branches it has, which samples each takes and
// where they go. Any of these choices gives the same mean, since every chance is above zero.
#ifndef RAYPOOL_PATH_GUIDED_GLSL
#define RAYPOOL_PATH_GUIDED_GLSL

#include "guiding/grid.glsl"
#include "guiding/rates.glsl"
#include "guiding/warp.glsl"
#include "path/vertex.glsl"

// For one branch.
struct Allocation {
    GuidingCellArray cells;
    uint cell;
    vec2 bounceChances;  // diffuse and glossy; the rest is that of ending
    float lightWorth;    // times a light sample, the chance of tracing its shadow ray
};

bool isPilot() {
    return uses(kIsGuided) && frame.guidings.recordedPaths != 0u;
}

bool isRecorded(uint vertexNumber) {
    return isPilot() && vertexNumber < kRecordedVertices;
}

#define RECORD_OF(pathId, vertexNumber) \
    frame.guidings.records.at[(vertexNumber)*frame.guidings.recordedPaths + pathId.item]

float worthOf(Guiding guiding, PathId pathId) {
    uvec2 pixel = pixelInStripOrder(viewAndPixelOf(pathId.pass, pathId.item).y, frame.views.size);
    uvec2 tile = uvec2((vec2(pixel) + 0.5) * vec2(guiding.tiles) / vec2(frame.views.size));
    tile = min(tile, guiding.tiles - 1u);
    return guiding.worths.at[tile.y * guiding.tiles.x + tile.x];
}

// The pilot counts only light, and so cannot say what a background or its alpha is worth.
bool mayShowBackground(Path path, Vertex vertex) {
    return uses(kWritesBackgrounds) && isView(path) && isAt(vertex, kAtGlass);
}

uint splitBitsFor(Path path, PathId pathId, Vertex vertex, float branches) {
    // A path has room for only one background.
    if (isPilot() || isSharp(vertex.bsdf) || mayShowBackground(path, vertex)) return 0u;
    uint wanted = uint(findMSB(uint(clamp(branches, 1.0, 8.0))));
    return min(wanted, kMostSplitBits - uint(findMSB(pathId.branch)));
}

// Splits the path, and makes it the branch `path.sibling`. Its first branch sets `path.branches`.
Allocation allocateSamples(inout Path path, inout PathId pathId, Vertex vertex) {
    Guiding guiding = guidingOf(pathId);
    uint sideKey = keyOfSide(sideOf(vertex.facing));
    uint cell = cellAt(guiding, slotsOf(guiding, vertex.position, sideKey));
    float diffuse = min(vertex.bsdf.chances.diffuse, 1.0);
    vec2 throughputs = largest(path.throughput) * vertex.bsdf.albedo * vec2(diffuse, 1.0 - diffuse);
    if (isRecorded(path.events)) {
        RECORD_OF(pathId, path.events).position = vertex.position;
        RECORD_OF(pathId, path.events).side = 1u + sideKey;
        RECORD_OF(pathId, path.events).throughputs = packHalf2x16(min(throughputs, 1e4));
        RECORD_OF(pathId, path.events).lightBefore = total(path.radiance);
    }

    float worth = guiding.effort * worthOf(guiding, pathId);
    Rates rates = ratesIn(guiding.cells, cell, worth * throughputs);
    vec2 bounces = max(rates.bounces, guiding.leastRate * throughputs);
    if (mayShowBackground(path, vertex)) bounces = throughputs;
    uint splitBits = splitBitsFor(path, pathId, vertex, rates.branches);
    float share = 1.0 / float(1u << splitBits);
    path.throughput *= share;
    path.branches = path.sibling == 0u ? 1u << splitBits : 1u;
    if (path.sibling != 0u) {
        path.radiance = vec3(0.0);
        path.rays = 0u;
    }
    if (splitBits != 0u)
        pathId = pathIdOf(pathId.pass, pathId.item, pathId.branch << splitBits | path.sibling);

    // Roulette would undo the stratification of a first bounce, and of views in glass and mirrors.
    bool showsMore = isSharp(vertex.bsdf) || mayShowBackground(path, vertex);
    bool isSpared = path.events == 0u || path.isAimed ||
                    showsMore && path.events < frame.transport.rouletteFromBounce;
    float rate = bounces.x + bounces.y;
    float survival = isSpared ? 1.0 : min(rate * share, 1.0);
    // A shadow ray costs far less than a bounce with all that follows it.
    const float kCheapness = 2.5;
    return Allocation(guiding.cells, cell, rate > 0.0 ? bounces * (survival / rate) : vec2(0.0),
                      kCheapness * worth / guiding.level * guiding.cells.at[cell].visibility);
}

// Returns the density of the new bits.
float guideLightBits(Path path, PathId pathId, Allocation allocation, inout uvec2 bits) {
    Warped warped = warp(allocation.cells, allocation.cell, kLightWarp, unitFloats(bits), true);
    bits = uvec2(warped.point * exp2(24.0)) << 8 | bits & 0xffu;
    if (isRecorded(path.events)) {
        RECORD_OF(pathId, path.events).lightChoice =
            packChoice(Choice(kChoseWarped, warped.bin, warped.density));
    }
    return warped.density;
}

// Spares the shadow rays of light samples that are faint, or likely to be blocked.
void playShadowRoulette(inout Path path, PathId pathId, Allocation allocation) {
    float light = total(path.unshadowed);
    if (isRecorded(path.events)) RECORD_OF(pathId, path.events).unshadowed = light;
    float survival = clamp(light * allocation.lightWorth, 1.0 / 32.0, 1.0);
    // A fault must still show as one.
    if (!isFinite(path.unshadowed)) survival = 1.0;
    bool survives = sobol(pathId.sequence, drawOf(path, kDrawRoulette)).x < survival;
    path.unshadowed = survives ? path.unshadowed / survival : vec3(0.0);
}

// Two axes across the normal that are nearly the same all over a cell.
mat2 cellFromLocal(Vertex vertex) {
    ivec3 side = sideOf(vertex.facing);
    vec3 across = side.y == 0   ? vec3(0.0, 1.0, 0.0)
                  : side.x == 0 ? vec3(1.0, 0.0, 0.0)
                                : vec3(-side.y, side.x, 0.0);
    vec2 axis = normalizeOr(vec3((across * vertex.worldFromLocal).xy, 0.0), vec3(1.0, 0.0, 0.0)).xy;
    return mat2(axis.x, -axis.y, axis.y, axis.x);
}

// The inverse of cosineHemisphere.
vec2 squareOfHemisphere(vec3 direction) {
    float radiusSquared = dot(direction.xy, direction.xy);
    float turns = radiusSquared > 0.0 ? 0.5 + atan(direction.y, direction.x) / (2.0 * kPi) : 0.0;
    return clamp(vec2(radiusSquared, turns), 0.0, kBelowOne);
}

// A direction in the frame of the BSDF, or zero if the path ends. Its density, roulette included,
// is `diffusePdf` plus `glossyScale` times that of the BSDF's other lobes.
struct GuidedBounce {
    vec3 local;
    float diffusePdf;
    float glossyScale;
};

GuidedBounce sampleGuidedBounce(Path path, PathId pathId, Vertex vertex, Allocation allocation,
                                vec2 u, float uGlass) {
    vec2 chances = allocation.bounceChances;
    float glossyShare = max(1.0 - vertex.bsdf.chances.diffuse, 1e-20);
    bool isGlossy = uses(kHasSpecular) && picks(u.x, chances.y);
    GuidedBounce bounce = GuidedBounce(vec3(0.0), 0.0, chances.y / glossyShare);
    if (!isGlossy && !picks(u.x, chances.x)) return bounce;

    mat2 turn = cellFromLocal(vertex);
    if (isGlossy) {
        bounce.local = sampleBsdf(vertex.bsdf, vec2(u.x * glossyShare, u.y), uGlass);
        u = squareOfHemisphere(vec3(turn * bounce.local.xy, bounce.local.z));
    }
    Warped warped = warp(allocation.cells, allocation.cell, kBounceWarp, u, !isGlossy);
    if (!isGlossy) {
        vec3 inCell = cosineHemisphere(warped.point);
        bounce.local = vec3(inCell.xy * turn, inCell.z);
    }
    bounce.diffusePdf = chances.x * warped.density * max(bounce.local.z, 0.0) / kPi;
    if (isRecorded(path.events)) {
        RECORD_OF(pathId, path.events).bounceChoice =
            packChoice(isGlossy ? Choice(kChoseGlossy, 0u, chances.y)
                                : Choice(kChoseWarped, warped.bin, chances.x * warped.density));
    }
    return bounce;
}

// `pdf` is the BSDF's own, in the bounce's direction.
float densityOf(GuidedBounce bounce, Bsdf bsdf, float pdf) {
    if (!uses(kHasSpecular)) return bounce.diffusePdf;
    float ofDiffuse = bsdf.chances.diffuse * max(bounce.local.z, 0.0) / kPi;
    return bounce.diffusePdf + bounce.glossyScale * max(pdf - ofDiffuse, 0.0);
}

#endif
