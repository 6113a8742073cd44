// The environment: "Environment" of docs/light.md. Densities are per solid angle.
#ifndef RAYPOOL_SHADE_SKY_GLSL
#define RAYPOOL_SHADE_SKY_GLSL

#include "math/warps.glsl"
#include "shade/cumulative.glsl"
#include "texture/texture.glsl"

// A direction's place in the map.
struct SkyPoint {
    vec2 uv;
    float sinPolar;
};

SkyPoint skyPointOf(vec3 direction) {
    float sinPolar = length(direction.xz);
    // atan(0, 0) is undefined, and acos(y) is coarse near the poles.
    float azimuth = sinPolar > 0.0 ? atan(direction.z, direction.x) : 0.0;
    return SkyPoint(vec2(fract(0.5 + azimuth / (2.0 * kPi) + frame.sky.rotationTurns),
                         atan(sinPolar, direction.y) / kPi),
                    sinPolar);
}

vec3 skyDirection(SkyPoint point) {
    vec2 across = point.sinPolar * onCircle(fract(point.uv.x - frame.sky.rotationTurns));
    return normalize(vec3(across.x, cos(kPi * point.uv.y), across.y));
}

vec3 skyRadiance(SkyPoint point) {
    if (!uses(kHasSkyMap)) return frame.sky.scale;
    TexelPair x = texelsAbout(point.uv.x, frame.sky.size.x, kWrapRepeat, false);
    TexelPair y = texelsAbout(point.uv.y, frame.sky.size.y, kWrapClamp, false);
    Vec4Array texels = frame.sky.texels;
    uint top = y.first * frame.sky.size.x;
    uint bottom = y.second * frame.sky.size.x;
    return frame.sky.scale *
           mix(mix(texels.at[top + x.first], texels.at[top + x.second], x.weight),
               mix(texels.at[bottom + x.first], texels.at[bottom + x.second], x.weight), y.weight)
               .rgb;
}

float skyCellPdf(uint cell, float sinPolar) {
    float pdfUv =
        frame.sky.table.at[cell].probability * float(frame.sky.cells.x * frame.sky.cells.y);
    return pdfUv / (2.0 * kPi * kPi * max(sinPolar, 1e-8));
}

float skyPdf(SkyPoint point) {
    uvec2 cell = min(uvec2(point.uv * vec2(frame.sky.cells)), frame.sky.cells - 1u);
    return skyCellPdf(cell.y * frame.sky.cells.x + cell.x, point.sinPolar);
}

SkyPoint sampleSky(uvec2 cellBits, vec2 u, out float pdf) {
    uvec2 cells = frame.sky.cells;
    uint row = sampleCumulative(frame.sky.table, cells.x * cells.y, cells.y, cellBits.x);
    uint column = sampleCumulative(frame.sky.table, row * cells.x, cells.x, cellBits.y);
    vec2 uv = (vec2(column, row) + u) / vec2(cells);
    float sinPolar = max(sin(kPi * min(uv.y, 1.0 - uv.y)), 0.0);
    pdf = skyCellPdf(row * cells.x + column, sinPolar);
    return SkyPoint(uv, sinPolar);
}

#endif
