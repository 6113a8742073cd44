// What the host gives every kernel that traces. Constants 0 and 1 are the work pool's scheduler
// and the workgroup's size.
#ifndef RAYPOOL_INTEROP_BINDINGS_GLSL
#define RAYPOOL_INTEROP_BINDINGS_GLSL

#include "interop/features.h"
#include "interop/frame.h"

layout(constant_id = 10) const uint kWorkgroupSize = 64;
layout(constant_id = 2) const uint kFeatures = 0;
layout(constant_id = 3) const uint kStackDepth = kMaxTreeDepth;
layout(constant_id = 4) const uint kT0 = 0;
layout(constant_id = 5) const uint kT1 = 0;
layout(constant_id = 6) const uint kT2 = 0;
layout(constant_id = 7) const uint kT3 = 0;
layout(constant_id = 8) const uint kT4 = 0;
layout(constant_id = 9) const uint kT5 = 0;

// clang-format off
layout(binding = 0, scalar) uniform FrameBlock { Frame frame; };
// clang-format on

// Whether the kernel has any of `features`.
bool uses(uint features) {
    return (kFeatures & features) != 0u;
}

#endif
