#version 460
#extension GL_GOOGLE_include_directive : require
// Adds a finished pass to the film, a pixel a lane.

#include "film/accumulate.glsl"

layout(local_size_x = kFilmWorkgroup) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { AccumulateArguments given; };
// clang-format on

shared Tally workgroupTally;

#define ADD_WITH_CARRY(total, count) \
    if (count != 0u && atomicAdd(total.x, count) > ~count) atomicAdd(total.y, 1u)

void main() {
    if (gl_LocalInvocationIndex == 0u) workgroupTally = Tally(0u, 0u, 0u);
    barrier();
    if (gl_GlobalInvocationID.x < given.pass.pixelCount) {
        Tally tally = accumulatePixel(given.film, given.pass, gl_GlobalInvocationID.x,
                                      given.brightest, given.tracksNoise != 0u);
        atomicAdd(workgroupTally.paths, tally.paths);
        atomicAdd(workgroupTally.rays, tally.rays);
        atomicAdd(workgroupTally.nonfiniteSamples, tally.nonfiniteSamples);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        ADD_WITH_CARRY(given.totals.at[0].paths, workgroupTally.paths);
        ADD_WITH_CARRY(given.totals.at[0].rays, workgroupTally.rays);
        ADD_WITH_CARRY(given.totals.at[0].nonfiniteSamples, workgroupTally.nonfiniteSamples);
    }
}
