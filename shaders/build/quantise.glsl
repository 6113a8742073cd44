// Planes that enclose a box in exact arithmetic, found with floats alone. Steps have 8 significant
// bits, so a byte times a step is exact. A distance is rounded, but only to a neighbouring float,
// so a float strictly to one side of it is on that side of the exact distance too. That holds in
// any rounding mode, and the least step is far above what a device may flush to zero.
#ifndef RAYPOOL_BUILD_QUANTISE_GLSL
#define RAYPOOL_BUILD_QUANTISE_GLSL

const float kLastPlane = 255.0;

// The least whose last plane lies beyond `hi`.
vec3 gridStep(vec3 origin, vec3 hi) {
    const uint kUnit = 1u << 16;
    precise vec3 extent = hi - origin;
    uvec3 bits = floatBitsToUint(max(extent / kLastPlane, 1e-30)) & ~(kUnit - 1u);
    for (uint turn = 0u; turn < 2u; ++turn) {
        precise vec3 reach = kLastPlane * uintBitsToFloat(bits);
        bits += kUnit * uvec3(lessThanEqual(reach, extent));
    }
    return uintBitsToFloat(bits);
}

// In both, the division only finds the nearest plane, and an exact comparison decides.
uvec3 planeBelow(vec3 origin, vec3 step, vec3 point) {
    precise vec3 distance = point - origin;
    vec3 plane = round(distance / step);
    precise vec3 reach = plane * step;
    return uvec3(max(plane - vec3(greaterThanEqual(reach, distance)), 0.0));
}

uvec3 planeAbove(vec3 origin, vec3 step, vec3 point) {
    precise vec3 distance = point - origin;
    vec3 plane = round(distance / step);
    precise vec3 reach = plane * step;
    return uvec3(plane + vec3(lessThanEqual(reach, distance))) * uvec3(notEqual(point, origin));
}

#endif
