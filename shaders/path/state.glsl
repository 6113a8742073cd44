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

const uint kMaxPanes = 64;
const uint kMaxFreeEvents = 127;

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
    bool isView;  // it has only gone through glass, and so can show the background

    bool inShadowRay;
    bool isOnGround;
    bool lightIsDistant;
    vec3 unshadowed;    // what the shadow ray adds if it meets nothing
    Media shadowMedia;  // of a shadow ray that passes glass
    vec3 bounceOrigin;
    vec3 bounceDirection;
};

const Path kNewPath = Path(vec3(0.0), vec3(1.0), 0.0, 0u, 0u, 0u, 0u, 0u, Media(kAir), false, true,
                           false, false, false, vec3(0.0), Media(kAir), vec3(0.0), vec3(0.0));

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
    return PathId(pass, item, Sampler(hash(hash(place.y) ^ seed), sampleOf(pass, item)));
}

View viewOf(PathId pathId) {
    if (!uses(kHasManyViews)) return frame.views.first;
    return frame.views.all.at[viewAndPixelOf(pathId.pass, pathId.item).x];
}

uint drawOf(Path path, uint draw) {
    return path.events * kDrawsPerBounce + draw;
}

bool findsLabels(PathId pathId) {
    return uses(kWritesAovs) && pathId.pass.findsLabels != 0u;
}

uint alphaSeed(Path path, PathId pathId, uint draw) {
    return findsLabels(pathId) ? kAlphaOfLabels
                               : randomBits(pathId.sequence, drawOf(path, draw)) | 1u;
}

bool isAtFirstSurface(Path path) {
    return path.events == 0u && (!uses(kHasPanes) || path.panes == 0u);
}

#endif
