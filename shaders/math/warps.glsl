// Maps from the unit square to other shapes.
#ifndef RAYPOOL_MATH_WARPS_GLSL
#define RAYPOOL_MATH_WARPS_GLSL

#include "math/scalars.glsl"

// `turns` is in [0, 1]. Vulkan promises accurate sines only within ±π.
vec2 onCircle(float turns) {
    float angle = 2.0 * kPi * turns - kPi;
    return vec2(cos(angle), sin(angle));
}

// About +Z, with density z / π per solid angle.
vec3 cosineHemisphere(vec2 u) {
    return vec3(sqrt(u.x) * onCircle(u.y), sqrt(1.0 - u.x));
}

// The weights of the second and third corner of a uniform point in a triangle (Heitz 2019).
vec2 uniformTriangle(vec2 u) {
    return u.y > u.x ? vec2(0.5 * u.x, u.y - 0.5 * u.x) : vec2(u.x - 0.5 * u.y, 0.5 * u.y);
}

// A normal distribution in the plane that ends at `radius`.
vec2 gaussianDisc(vec2 u, float sigma, float radius) {
    float inside = 1.0 - exp(-0.5 * square(radius / sigma));
    return sigma * sqrt(max(-2.0 * log(1.0 - u.x * inside), 0.0)) * onCircle(u.y);
}

// Columns x, y and z of a frame whose z is the unit vector `n` (Duff et al. 2017).
mat3 frameAbout(vec3 n) {
    float side = n.z < 0.0 ? -1.0 : 1.0;
    float a = -1.0 / (side + n.z);
    float b = n.x * n.y * a;
    return mat3(vec3(1.0 + side * n.x * n.x * a, side * b, -side * n.x),
                vec3(b, side + n.y * n.y * a, -n.y), n);
}

// A cap is the directions within `chord` of `axis`, as a distance between unit vectors. Unlike a
// cosine, that stays exact for a small one.
vec3 uniformCap(vec3 axis, float chord, vec2 u) {
    float drop = 0.5 * u.x * square(chord);
    return frameAbout(axis) * vec3(sqrt(drop * (2.0 - drop)) * onCircle(u.y), 1.0 - drop);
}

float uniformCapPdf(float chord) {
    return 1.0 / (kPi * square(chord));
}

bool isInCap(vec3 axis, float chord, vec3 direction) {
    return dot(direction - axis, direction - axis) < square(chord);
}

#endif
