// Pictures of the work itself, for the viewer and the benchmarks. A path adds up a tally in place
// of its light.
#ifndef RAYPOOL_FILM_OVERLAY_GLSL
#define RAYPOOL_FILM_OVERLAY_GLSL

#include "interop/film.h"
#include "math/random.glsl"

layout(constant_id = 5) const uint kOverlay = kOverlayNone;

// The channels of a tally.
const uint kPhaseNodes = 0;
const uint kPhaseTriangles = 1;
const uint kPhaseRest = 2;

// A path's tally begins with this.
vec3 firstTally() {
    return kOverlay == kOverlayWorkgroup ? unpackUnorm4x8(hash(gl_WorkGroupID.x + 1u)).rgb
                                         : vec3(0.0);
}

// `turns` is this lane's share of its subgroup's lanes, busy or idle.
void tallyStep(inout vec3 tally, float turns) {
    if (kOverlay == kOverlayCost) tally += 1.0;
    if (kOverlay == kOverlayLanesBusy) tally.xy += vec2(1.0, turns);
}

void tallyPhase(inout vec3 tally, uint phase, uint work, float turns) {
    if (kOverlay == kOverlayWork) tally[phase] += float(work);
    if (kOverlay == kOverlayTurns) tally[phase] += turns;
}

vec3 overlaid(vec3 radiance, vec3 tally) {
    if (kOverlay == kOverlayLanesBusy) return vec3(tally.x / tally.y);
    return kOverlay == kOverlayNone ? radiance : tally;
}

#endif
