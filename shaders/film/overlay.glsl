// Pictures of the work itself, for the viewer and the benchmarks.
#ifndef RAYPOOL_FILM_OVERLAY_GLSL
#define RAYPOOL_FILM_OVERLAY_GLSL

#include "interop/film.h"
#include "math/random.glsl"

layout(constant_id = 3) const uint kOverlay = kOverlayNone;

// What one path took of one part of the kernel.
struct Phase {
    float work;
    float turns;  // of its subgroup, each shared equally among the lanes that took part
};

struct Effort {
    Phase steps;
    Phase nodes;
    Phase triangles;
    Phase shading;  // once for each ray
};

const Phase kIdle = Phase(0.0, 0.0);
const Effort kNoEffort = Effort(kIdle, kIdle, kIdle, kIdle);

vec3 overlaid(vec3 radiance, Effort effort, uint allLanes) {
    switch (kOverlay) {
        case kOverlayWorkgroup: return unpackUnorm4x8(hash(gl_WorkGroupID.x + 1u)).rgb;
        case kOverlayCost: return vec3(effort.steps.work);
        case kOverlayLanesBusy:
            return vec3(effort.steps.work / (effort.steps.turns * float(allLanes)));
        case kOverlayWork:
            return vec3(effort.nodes.work, effort.triangles.work, effort.shading.work);
        case kOverlayTurns:
            return float(allLanes) *
                   vec3(effort.nodes.turns, effort.triangles.turns, effort.shading.turns);
    }
    return radiance;
}

#endif
