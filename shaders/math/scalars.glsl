#ifndef RAYPOOL_MATH_SCALARS_GLSL
#define RAYPOOL_MATH_SCALARS_GLSL

const float kPi = 3.14159265358979;
const float kBelowOne = 0.99999994;

float square(float x) {
    return x * x;
}

float largest(vec3 v) {
    return max(max(v.x, v.y), v.z);
}

float total(vec3 v) {
    return v.x + v.y + v.z;
}

// Schlick's weight of the grazing reflectance.
float schlick(float cosine) {
    float slant = clamp(1.0 - cosine, 0.0, 1.0);
    return square(square(slant)) * slant;
}

float sineFromCosine(float cosine) {
    return sqrt(max(1.0 - cosine * cosine, 0.0));
}

// Reads the bits, since compilers may assume that isnan() and isinf() are false.
bool isFinite(vec3 v) {
    return all(lessThan(floatBitsToUint(v) & 0x7fffffffu, uvec3(0x7f800000u)));
}

// `v` at unit length, or `fallback` if it has next to none.
vec3 normalizeOr(vec3 v, vec3 fallback) {
    float lengthSquared = dot(v, v);
    return lengthSquared > 1e-24 ? v * inversesqrt(lengthSquared) : fallback;
}

#endif
