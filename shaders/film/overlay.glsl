// Pictures of the work itself, for the viewer and the benchmarks.
#ifndef RAYPOOL_FILM_OVERLAY_GLSL
#define RAYPOOL_FILM_OVERLAY_GLSL

#include "interop/film.h"
#include "math/random.glsl"

layout(constant_id = 3) const uint kOverlay = kOverlayNone;

// What one path took.
struct Effort {
    uint steps;
    uint lanes;  // that were present, summed over the steps
};

vec3 overlaid(vec3 radiance, Effort effort, uint allLanes) {
    switch (kOverlay) {
        case kOverlayWorkgroup: return unpackUnorm4x8(hash(gl_WorkGroupID.x + 1u)).rgb;
        case kOverlayCost: return vec3(effort.steps);
        case kOverlayLanesBusy: return vec3(float(effort.lanes) / float(effort.steps * allLanes));
    }
    return radiance;
}

#endif
