// Undoes OpenCV's distortion: "Calibration" of docs/light.md.
#ifndef RAYPOOL_PATH_DISTORTION_GLSL
#define RAYPOOL_PATH_DISTORTION_GLSL

#include "interop/bindings.glsl"

// R, and its derivative by q.
vec2 radialFactor(LensDistortion lens, float q) {
    vec4 powers = vec4(1.0, q, q * q, q * q * q);
    vec4 slopes = powers * vec4(1.0, 2.0, 3.0, 4.0);
    float below = 1.0 + q * dot(lens.denominator, powers.xyz);
    float factor = (1.0 + q * dot(lens.numerator, powers)) / below;
    float slope = dot(lens.numerator, slopes) - factor * dot(lens.denominator, slopes.xyz);
    return vec2(factor, slope / below);
}

vec2 distort(LensDistortion lens, vec2 point, out mat2 jacobian) {
    float q = dot(point, point);
    vec2 radial = radialFactor(lens, q);
    vec2 tilt = lens.tangential.yx;
    float scale = radial.x + 2.0 * dot(tilt, point);
    jacobian = mat2(scale) +
               2.0 * (outerProduct(point, radial.y * point + tilt) + outerProduct(tilt, point));
    return scale * point + q * tilt;
}

// Finds the point that the lens takes to `seen`, and returns false if it has none. Newton's method
// alone may land on a fold of the polynomial, so halving finds the radius first.
bool undistort(LensDistortion lens, vec2 seen, out vec2 point) {
    float wanted = length(seen);
    float radius = 0.5 * lens.reach;
    float step = 0.5 * radius;
    for (uint i = 0u; i < 18u; ++i, step *= 0.5)
        radius += radius * radialFactor(lens, radius * radius).x < wanted ? step : -step;
    point = seen * (radius / max(wanted, 1e-20));

    vec2 miss = vec2(0.0);
    for (uint i = 0u; i < 8u; ++i) {
        mat2 jacobian;
        miss = distort(lens, point, jacobian) - seen;
        if (determinant(jacobian) > 1e-6) point -= inverse(jacobian) * miss;
        point *= min(lens.reach / max(length(point), 1e-20), 1.0);
    }
    return length(miss) <= 1e-4 * (1.0 + wanted);
}

#endif
