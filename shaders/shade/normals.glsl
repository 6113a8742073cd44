// "Shading normal" of docs/light.md. Everything is in world space.
#ifndef RAYPOOL_SHADE_NORMALS_GLSL
#define RAYPOOL_SHADE_NORMALS_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "math/scalars.glsl"
#include "texture/attributes.glsl"

// An instance's linear transform. Both are the identity without a TLAS.
struct MeshSpace {
    mat3 worldFromObject;
    mat3 objectFromWorld;
};

struct TangentFrame {
    vec3 tangent;  // zero where there is none
    vec3 bitangent;
    vec3 normal;
};

vec3 cornerWeights(TrianglePoint point) {
    return vec3(1.0 - point.weights.x - point.weights.y, point.weights);
}

vec3 unitIfInstanced(vec3 v) {
    return uses(kHasInstances) ? normalizeOr(v, vec3(0.0)) : v;
}

mat3 cornerNormals(TrianglePoint point, MeshSpace space) {
    if (!has(point, kHasNormals, kWithNormals)) return mat3(0.0);
    Vec4Array normals = point.geometry.normals;
    return mat3(unitIfInstanced(vec3At(normals, point.vertices.x) * space.objectFromWorld),
                unitIfInstanced(vec3At(normals, point.vertices.y) * space.objectFromWorld),
                unitIfInstanced(vec3At(normals, point.vertices.z) * space.objectFromWorld));
}

vec4 cornerTangent(TrianglePoint point, uint corner, MeshSpace space) {
    vec4 stored = point.geometry.tangents.at[point.vertices[corner]];
    return vec4(unitIfInstanced(space.worldFromObject * stored.xyz), stored.w);
}

// Steps 1 to 3, short of the normal map. `front` is the front's geometric normal.
TangentFrame tangentFrameAt(TrianglePoint point, MeshSpace space, mat3 normals, vec3 front) {
    vec3 weights = cornerWeights(point);
    vec3 normal = uses(kHasNormals) ? normalizeOr(normals * weights, front) : front;
    if (!has(point, kHasTangents, kWithTangents)) return TangentFrame(vec3(0.0), vec3(0.0), normal);
    vec4 stored = weights.x * cornerTangent(point, 0u, space) +
                  weights.y * cornerTangent(point, 1u, space) +
                  weights.z * cornerTangent(point, 2u, space);
    vec3 tangent = normalizeOr(stored.xyz - dot(stored.xyz, normal) * normal, vec3(0.0));
    bool mirrored = (stored.w < 0.0) != (determinant(space.worldFromObject) < 0.0);
    return TangentFrame(tangent, (mirrored ? -1.0 : 1.0) * cross(normal, tangent), normal);
}

vec3 mappedNormal(TangentFrame basis, vec3 texel, float scale) {
    if (basis.tangent == vec3(0.0)) return basis.normal;
    vec3 local = 2.0 * texel - 1.0;
    vec3 slant = scale * (local.x * basis.tangent + local.y * basis.bitangent);
    return normalizeOr(slant + local.z * basis.normal, basis.normal);
}

// Steps 4 and 5: turns `normal` to the side of `facing`, and bends it until a mirror would reflect
// `toViewer` above the surface (Keller et al. 2017).
vec3 shadingNormal(vec3 normal, vec3 facing, vec3 toViewer) {
    if (!uses(kHasNormals | kHasTangents)) return facing;
    if (dot(normal, facing) < 0.0) normal = -normal;
    vec3 mirrored = reflect(-toViewer, normal);
    float shortfall = min(0.9 * dot(toViewer, facing), 0.01) - dot(mirrored, facing);
    if (shortfall <= 0.0) return normal;
    return normalizeOr(toViewer + normalizeOr(mirrored + shortfall * facing, facing), facing);
}

// From a point of a triangle up to the curved surface that its normals describe (Hanika 2021).
vec3 liftToCurve(Triangle triangle, TrianglePoint point, MeshSpace space, mat3 normals,
                 vec3 facing) {
    vec3 weights = cornerWeights(point);
    mat3 corners =
        space.worldFromObject * mat3(vec3(0.0), triangle.b - triangle.a, triangle.c - triangle.a);
    vec3 position = corners * weights;
    vec3 lift = vec3(0.0);
    [[unroll]] for (int i = 0; i < 3; ++i) {
        vec3 normal = dot(normals[i], facing) < 0.0 ? -normals[i] : normals[i];
        lift += weights[i] * max(dot(corners[i] - position, normal), 0.0) * normal;
    }
    return lift;
}

#endif
