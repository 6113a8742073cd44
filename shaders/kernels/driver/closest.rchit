#version 460
#extension GL_GOOGLE_include_directive : require

#include "kernels/driver/payload.glsl"

#ifdef SEARCHES
layout(location = 0) rayPayloadInEXT Search search;
#define found search.found
#else
layout(location = 0) rayPayloadInEXT Candidate found;
#endif

void main() {
    found = PRESENT_CANDIDATE;
}
