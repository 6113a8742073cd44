// The environment: "Environment" of docs/light.md. Densities are per solid angle.
#ifndef RAYPOOL_SHADE_ENVIRONMENT_GLSL
#define RAYPOOL_SHADE_ENVIRONMENT_GLSL

#include "math/warps.glsl"
#include "shade/cumulative.glsl"
#include "texture/texture.glsl"

// A direction's place in the map.
struct EnvironmentPoint {
    vec2 uv;
    float sinPolar;
};

EnvironmentPoint environmentPointOf(vec3 direction) {
    float sinPolar = length(direction.xz);
    // atan(0, 0) is undefined, and acos(y) is coarse near the poles.
    float azimuth = sinPolar > 0.0 ? atan(direction.z, direction.x) : 0.0;
    return EnvironmentPoint(
        vec2(fract(0.5 + azimuth / (2.0 * kPi) + frame.environment.rotationTurns),
             atan(sinPolar, direction.y) / kPi),
        sinPolar);
}

vec3 environmentDirection(EnvironmentPoint point) {
    vec2 across = point.sinPolar * onCircle(fract(point.uv.x - frame.environment.rotationTurns));
    return normalize(vec3(across.x, cos(kPi * point.uv.y), across.y));
}

vec3 environmentRadiance(EnvironmentPoint point) {
    if (!uses(kHasEnvironmentMap)) return frame.environment.scale;
    TexelPair x = texelsAbout(point.uv.x, frame.environment.size.x, kWrapRepeat, false);
    TexelPair y = texelsAbout(point.uv.y, frame.environment.size.y, kWrapClamp, false);
    Vec4Array texels = frame.environment.texels;
    uint top = y.first * frame.environment.size.x;
    uint bottom = y.second * frame.environment.size.x;
    return frame.environment.scale *
           mix(mix(texels.at[top + x.first], texels.at[top + x.second], x.weight),
               mix(texels.at[bottom + x.first], texels.at[bottom + x.second], x.weight), y.weight)
               .rgb;
}

float environmentCellPdf(uint cell, float sinPolar) {
    float pdfUv = frame.environment.table.at[cell].probability *
                  float(frame.environment.cells.x * frame.environment.cells.y);
    return pdfUv / (2.0 * kPi * kPi * max(sinPolar, 1e-8));
}

float environmentPdf(EnvironmentPoint point) {
    uvec2 cell = min(uvec2(point.uv * vec2(frame.environment.cells)), frame.environment.cells - 1u);
    return environmentCellPdf(cell.y * frame.environment.cells.x + cell.x, point.sinPolar);
}

EnvironmentPoint sampleEnvironment(uvec2 cellBits, vec2 u, out float pdf) {
    uvec2 cells = frame.environment.cells;
    uint row = sampleCumulative(frame.environment.table, cells.x * cells.y, cells.y, cellBits.x);
    uint column = sampleCumulative(frame.environment.table, row * cells.x, cells.x, cellBits.y);
    vec2 uv = (vec2(column, row) + u) / vec2(cells);
    float sinPolar = max(sin(kPi * min(uv.y, 1.0 - uv.y)), 0.0);
    pdf = environmentCellPdf(row * cells.x + column, sinPolar);
    return EnvironmentPoint(uv, sinPolar);
}

#endif
