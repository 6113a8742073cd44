#version 460
#extension GL_GOOGLE_include_directive : require

#include "kernels/driver/candidate.glsl"

#ifdef SEARCHES
layout(location = 0) rayPayloadInEXT Search search;
#define found search.found
#else
layout(location = 0) rayPayloadInEXT Hit found;
#endif

void main() {
    found = candidate();
}
