// What varies across a triangle: its vertices' attributes, and the colour and coverage they give.
#ifndef RAYPOOL_TEXTURE_ATTRIBUTES_GLSL
#define RAYPOOL_TEXTURE_ATTRIBUTES_GLSL

#include "texture/texture.glsl"

struct TrianglePoint {
    uvec3 vertices;
    vec2 weights;  // of the second and third
};

TrianglePoint pointOn(uint triangle, vec2 weights) {
    bool hasVertices = uses(kHasNormals | kHasTangents | kHasTextures | kHasVertexColors);
    return TrianglePoint(hasVertices ? frame.geometry.vertices.at[triangle].xyz : uvec3(0u),
                         weights);
}

// By differences, so that equal values stay exactly what they are.
#define INTERPOLATE(array, point)                                                   \
    (array.at[point.vertices.x] +                                                   \
     (point.weights.x * (array.at[point.vertices.y] - array.at[point.vertices.x]) + \
      point.weights.y * (array.at[point.vertices.z] - array.at[point.vertices.x])))

vec4 uvsAt(TrianglePoint point) {
    if (!uses(kHasTextures)) return vec4(0.0);
    vec2 first = INTERPOLATE(frame.geometry.firstUvs, point);
    if (!uses(kHasSecondUvs)) return first.xyxy;
    return vec4(first, INTERPOLATE(frame.geometry.secondUvs, point));
}

vec4 baseColorAt(Material material, TrianglePoint point, vec4 uvs) {
    vec4 color = material.baseColor * readTexture(material.baseColorTexture, uvs, kSrgb);
    return uses(kHasVertexColors) ? color * INTERPOLATE(frame.geometry.colors, point) : color;
}

// The chance that the surface is there.
float coverageAt(Material material, TrianglePoint point) {
    if (!uses(kHasCutOuts) || (material.flags & (kMaterialMasked | kMaterialBlended)) == 0u) {
        return 1.0;
    }
    float alpha = baseColorAt(material, point, uvsAt(point)).a;
    return (material.flags & kMaterialMasked) != 0u ? float(alpha >= material.alphaCutoff) : alpha;
}

#endif
