#ifndef RAYPOOL_TRACE_CUT_OUTS_GLSL
#define RAYPOOL_TRACE_CUT_OUTS_GLSL

#include "math/random.glsl"
#include "texture/attributes.glsl"
#include "trace/ray.glsl"
#include "trace/triangle.glsl"

// The draw hashes the triangle's id, so it does not depend on the order of the tests.
bool isCutAway(Triangle triangle, uint index, uint id, vec3 edges, uint alphaSeed) {
    if (!uses(kHasCutOuts) || (triangle.flags & kTriangleCutOut) == 0u) return false;
    float coverage =
        coverageAt(materialAt(triangle.material), pointOn(index, barycentricWeights(edges)));
    if (uses(kWritesAovs) && (alphaSeed & 1u) == 0u)
        return coverage < (alphaSeed == kAlphaOfLabels ? 0.25 : 1.0 / 64.0);
    return coverage <= unitFloat(hash(alphaSeed, id));
}

#endif
