#ifndef RAYPOOL_TRACE_CUT_OUTS_GLSL
#define RAYPOOL_TRACE_CUT_OUTS_GLSL

#include "math/random.glsl"
#include "texture/attributes.glsl"
#include "trace/ray.glsl"
#include "trace/triangle.glsl"

// The draw hashes the triangle's id, so it does not depend on the order of the tests.
bool isCutAway(Hit hit, Triangle triangle, Part part, vec3 edges, uint alphaSeed) {
    if (!uses(kHasCutOuts) || (part.flags & kPartCutOut) == 0u) return false;
    TrianglePoint point = pointInScene(hit.instance, hit.triangle, barycentricWeights(edges));
    float coverage = coverageAt(materialAt(part.material), point);
    if ((alphaSeed & 1u) == 0u) return coverage < (alphaSeed == kAlphaOfLabels ? 0.25 : 1.0 / 64.0);
    return coverage <= unitFloat(hash(alphaSeed, part.firstId + triangle.primitive));
}

#endif
