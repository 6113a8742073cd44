#version 460
#extension GL_GOOGLE_include_directive : require
// The steps by which a pilot's records become a Guiding. They are one kernel, to compile once.

#include "guiding/fit.glsl"
#include "guiding/tally.glsl"

layout(local_size_x = kLearnWorkgroup) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { LearnArguments given; };
// clang-format on

void main() {
    if (given.step == kLearnFitsCells) {
        fitCell(given, given.first + gl_WorkGroupID.x);
        return;
    }
    uint index = given.first + gl_GlobalInvocationID.x;
    if (index >= given.count) return;
    if (given.step == kLearnSurveysTiles) surveyTile(given, index);
    if (given.step == kLearnCountsVertices) countVertex(given, index);
    if (given.step == kLearnTalliesVertices || given.step == kLearnTalliesWholePaths)
        tallyVertex(given, index);
    if (given.step == kLearnMeasuresDemand) measureDemand(given, index);
}
