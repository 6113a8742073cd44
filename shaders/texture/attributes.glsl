// What varies across a triangle: its vertices' attributes, and the colour and coverage they give.
#ifndef RAYPOOL_TEXTURE_ATTRIBUTES_GLSL
#define RAYPOOL_TEXTURE_ATTRIBUTES_GLSL

#include "texture/texture.glsl"

struct TrianglePoint {
    Geometry geometry;
    uvec3 vertices;
    vec2 weights;  // of the second and third
};

TrianglePoint pointOn(Geometry geometry, uint triangle, vec2 weights) {
    bool hasVertices =
        uses(kHasNormals | kHasTangents | kHasUvs | kHasSecondUvs | kHasVertexColors);
    return TrianglePoint(geometry, hasVertices ? geometry.vertices.at[triangle].xyz : uvec3(0u),
                         weights);
}

// Without a TLAS, the features already say which attributes there are.
TrianglePoint pointInScene(uint instance, uint triangle, vec2 weights) {
    Geometry geometry = geometryOf(instance);
    if (!uses(kHasInstances)) geometry.attributes |= ~kWithSecondUvs;
    return pointOn(geometry, triangle, weights);
}

// Whether the kernel reads such an attribute, and this BLAS has it.
bool has(TrianglePoint point, Features feature, uint attributeBit) {
    return uses(feature) && (point.geometry.attributes & attributeBit) != 0u;
}

// By differences, so that equal values stay exactly what they are.
#define INTERPOLATE(array, point)                                                   \
    (array.at[point.vertices.x] +                                                   \
     (point.weights.x * (array.at[point.vertices.y] - array.at[point.vertices.x]) + \
      point.weights.y * (array.at[point.vertices.z] - array.at[point.vertices.x])))

vec4 uvsAt(TrianglePoint point) {
    vec4 uvs = vec4(0.0);
    if (has(point, kHasUvs, kWithFirstUvs)) uvs = INTERPOLATE(point.geometry.firstUvs, point).xyxy;
    if (uses(kHasSecondUvs)) uvs.zw = vec2(0.0);
    if (has(point, kHasSecondUvs, kWithSecondUvs))
        uvs.zw = INTERPOLATE(point.geometry.secondUvs, point);
    return uvs;
}

vec4 baseColorAt(Material material, TrianglePoint point, vec4 uvs) {
    vec4 color = material.baseColor * readTexture(material.baseColorTexture, uvs, kSrgb);
    if (has(point, kHasVertexColors, kWithColors))
        color *= INTERPOLATE(point.geometry.colors, point);
    return color;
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
