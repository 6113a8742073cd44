// What the host gives every kernel that traces. Constants 0 and 1 are the work pool's scheduler
// and the workgroup's size.
#ifndef RAYPOOL_INTEROP_BINDINGS_GLSL
#define RAYPOOL_INTEROP_BINDINGS_GLSL

#include "interop/features.h"
#include "interop/frame.h"

layout(constant_id = 2) const uint kIntersectionFeatures = 0;
layout(constant_id = 3) const uint kMaterialFeatures = 0;
layout(constant_id = 4) const uint kLightFeatures = 0;

// clang-format off
layout(binding = 0, scalar) uniform FrameBlock { Frame frame; };
// clang-format on

// Whether the kernel has any of `features`.
bool uses(Features features) {
    return hasAny(Features(kIntersectionFeatures, kMaterialFeatures, kLightFeatures), features);
}

#endif
