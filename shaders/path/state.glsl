#ifndef RAYPOOL_PATH_STATE_GLSL
#define RAYPOOL_PATH_STATE_GLSL

#include "film/pixels.glsl"
#include "math/random.glsl"
#include "path/media.glsl"
#include "trace/ray.glsl"

// What a path draws once.
const uint kDrawPixel = 0;
const uint kDrawLens = 1;
const uint kDrawWavelength = 2;
// What it draws at each bounce.
const uint kDrawDirection = 3;
const uint kDrawLight = 4;
const uint kDrawLightPoint = 5;
const uint kDrawRoulette = 6;
const uint kDrawAlpha = 7;
const uint kDrawShadowAlpha = 8;
const uint kDrawGlass = 9;
const uint kDrawLattice = 10;
const uint kDrawPane = 11;
const uint kDrawsPerBounce = 9;
// What a branch draws at its end.
const uint kDrawRounding = ~0u;
// What the ground's reflection draws at its start, and where the draws of its bounces begin.
const uint kDrawReflection = ~1u;
const uint kDrawsBeforeReflection = 1u << 16;

const uint kMaxPanes = 64;
const uint kMaxFreeEvents = 127;

// Where a path last scattered, clear glass aside, and the density of the direction that it took.
struct Turn {
    vec3 position;
    float pdf;
};

bool keepsTurn() {
    return splitsLightAtGlass(Features(kIntersectionFeatures, kMaterialFeatures, kLightFeatures));
}

// A kernel keeps only the fields that its features use.
struct Path {
    vec3 radiance;
    vec3 throughput;      // of the bounce ray; zero if there will be none
    float pdf;            // of the bounce ray's direction
    uint receiverNormal;  // where that ray began
    uint events;          // of scattering
    uint freeEvents;      // those of them, in solid glass, that were no bounces
    uint rays;
    uint panes;  // that the present ray has passed
    Media media;
    bool hasWavelength;
    bool isView;      // it has only gone through glass, and so can show the background
    bool seeksGuide;  // it has met only mirrors and clear glass

    bool inShadowRay;
    bool isOnGround;
    bool isReflection;  // in the ground, from which it counts its events anew
    bool lightIsDistant;
    vec3 unshadowed;    // what the shadow ray adds if it meets nothing
    Media shadowMedia;  // of a shadow ray that passes glass
    vec3 bounceOrigin;
    vec3 bounceDirection;

    bool isAimed;  // its bounce ray was, at the sun in a mirror
    // A path that splits goes on as its first branch. Each other branch shades that hit again.
    uint branches;
    uint sibling;  // which of them it is, during that shading; else 0
    Turn turn;
};

const Path kNewPath = Path(vec3(0.0), vec3(1.0), 0.0, 0u, 0u, 0u, 0u, 0u, Media(kAir), false, true,
                           true, false, false, false, false, vec3(0.0), Media(kAir), vec3(0.0),
                           vec3(0.0), false, 1u, 0u, Turn(vec3(0.0), 0.0));

bool isReflection(Path path) {
    return uses(kGroundReflects) && path.isReflection;
}

// The ground is no part of the scene that a pilot learns.
bool isGuided(Path path) {
    return uses(kIsGuided) && !(uses(kHasGround) && path.isOnGround) && !isReflection(path);
}

bool mayScatter(Path path) {
    return path.events - (uses(kHasSolids) ? path.freeEvents : 0u) < frame.transport.bounces;
}

bool isView(Path path) {
    return uses(kHasGlass) ? path.isView : path.events == 0u;
}

// Which path this is.
struct PathId {
    Pass pass;
    uint item;
    uint branch;  // a 1, and after it the bits of each split
    Sampler sequence;
};

// The view that a path belongs to, and the number of its pixel there.
uvec2 viewAndPixelOf(Pass pass, uint item) {
    uint number = pixelNumberOf(pass, item);
    if (!uses(kHasManyViews) || frame.views.count == 1u) return uvec2(0u, number);
    uint pixels = frame.views.size.x * frame.views.size.y;
    return uvec2(number / pixels, number % pixels);
}

PathId pathIdOf(Pass pass, uint item) {
    uvec2 place = viewAndPixelOf(pass, item);
    uint seed = frame.views.first.seed;
    if (place.x != 0u) seed = frame.views.all.at[place.x].seed;
    return PathId(pass, item, 1u, Sampler(hash(hash(place.y) ^ seed), sampleOf(pass, item)));
}

// The branches of a pixel's samples share one longer sequence, and so are stratified together.
PathId pathIdOf(Pass pass, uint item, uint branch) {
    PathId pathId = pathIdOf(pass, item);
    if (!uses(kIsGuided) || branch == 1u) return pathId;
    uint bits = uint(findMSB(branch));
    Sampler whole = pathId.sequence;
    uint seed = hash(whole.seed ^ (whole.index >> (32u - bits) << 8 | bits));
    return PathId(pass, item, branch, Sampler(seed, whole.index << bits | branch ^ 1u << bits));
}

bool isFirstBranch(PathId pathId) {
    return !uses(kIsGuided) || bitCount(pathId.branch) == 1;
}

// For what all branches of a path must draw alike.
Sampler wholeSequenceOf(PathId pathId) {
    return uses(kIsGuided) ? pathIdOf(pathId.pass, pathId.item).sequence : pathId.sequence;
}

Guiding guidingOf(PathId pathId) {
    uint view = viewAndPixelOf(pathId.pass, pathId.item).x;
    if (view == 0u) return frame.guidings.first;
    return frame.guidings.all.at[view];
}

View viewOf(PathId pathId) {
    if (!uses(kHasManyViews)) return frame.views.first;
    return frame.views.all.at[viewAndPixelOf(pathId.pass, pathId.item).x];
}

uint drawOf(Path path, uint draw) {
    return path.events * kDrawsPerBounce + draw +
           (isReflection(path) ? kDrawsBeforeReflection : 0u);
}

bool findsLabels(PathId pathId) {
    return uses(kWritesAovs) && pathId.pass.findsLabels != 0u;
}

uint alphaSeed(Path path, PathId pathId, uint draw) {
    return findsLabels(pathId) ? kAlphaOfLabels
                               : randomBits(pathId.sequence, drawOf(path, draw)) | 1u;
}

bool isAtFirstSurface(Path path) {
    return path.events == 0u && (!uses(kHasPanes) || path.panes == 0u) && !isReflection(path);
}

#endif
