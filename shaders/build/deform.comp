#version 460
#extension GL_GOOGLE_include_directive : require
// Morphs and skins a mesh, a vertex a lane.

#include "interop/deform.h"

layout(local_size_x = kDeformLanes) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { DeformArguments given; };
// clang-format on

INTEROP_WRITABLE_ARRAY(PosedVec2s, vec2, 8)

struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec4 uvs;
    vec4 color;
    float side;
};

bool has(Geometry geometry, uint attributeBit) {
    return (geometry.attributes & attributeBit) != 0u;
}

// Scaling first keeps the squares in range.
vec3 unitOrZero(vec3 v) {
    float size = max(max(abs(v.x), abs(v.y)), abs(v.z));
    return size > 1e-37 ? normalize(v / size) : vec3(0.0);
}

vec2 pairAt(FloatArray values, uint first) {
    return vec2(values.at[first], values.at[first + 1u]);
}

vec3 tripleAt(FloatArray values, uint vertex) {
    return vec3(pairAt(values, 3u * vertex), values.at[3u * vertex + 2u]);
}

Vertex baseVertex(Deformation mesh, uint i) {
    Vertex v =
        Vertex(tripleAt(mesh.basePositions, i), vec3(0.0), vec4(0.0), vec4(0.0), vec4(1.0), 1.0);
    if (has(mesh.base, kWithNormals)) v.normal = mesh.base.normals.at[i].xyz;
    if (has(mesh.base, kWithTangents)) v.tangent = mesh.base.tangents.at[i];
    if (has(mesh.base, kWithFirstUvs)) v.uvs.xy = mesh.base.firstUvs.at[i];
    if (has(mesh.base, kWithSecondUvs)) v.uvs.zw = mesh.base.secondUvs.at[i];
    if (has(mesh.base, kWithColors)) v.color = mesh.base.colors.at[i];
    return v;
}

void morph(inout Vertex v, MorphTerm term, uint i) {
    FloatArray offsets = term.offsets;
    if (term.target == 0u) v.position += term.weight * tripleAt(offsets, i);
    if (term.target == kWithNormals) v.normal += term.weight * tripleAt(offsets, i);
    if (term.target == kWithTangents) v.tangent.xyz += term.weight * tripleAt(offsets, i);
    if (term.target == kWithFirstUvs) v.uvs.xy += term.weight * pairAt(offsets, 2u * i);
    if (term.target == kWithSecondUvs) v.uvs.zw += term.weight * pairAt(offsets, 2u * i);
    if (term.target == kWithColors)
        v.color += term.weight * vec4(pairAt(offsets, 4u * i), pairAt(offsets, 4u * i + 2u));
}

// Quantized weights seldom add up to 1. A vertex with none follows the first joint.
JointTransform blendJoints(Deformation mesh, uint i) {
    JointTransform sum = JointTransform(mat3(0.0), vec3(0.0));
    float total = 0.0;
    for (uint set = 0u; set < mesh.jointSets; ++set) {
        JointWeights four = mesh.jointWeights.at[set * mesh.vertexCount + i];
        for (uint k = 0u; k < 4u; ++k) {
            if (four.weights[k] == 0.0) continue;
            JointTransform joint = mesh.joints.at[four.joints[k]];
            sum.linear += four.weights[k] * joint.linear;
            sum.translation += four.weights[k] * joint.translation;
            total += four.weights[k];
        }
    }
    if (total == 0.0) return mesh.joints.at[0];
    return JointTransform(sum.linear / total, sum.translation / total);
}

void skin(inout Vertex v, JointTransform joint) {
    mat3 m = joint.linear;
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    v.side = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    v.position = m * v.position + joint.translation;
    v.normal = v.side * (cofactors * v.normal);
    v.tangent = vec4(m * v.tangent.xyz, v.side * v.tangent.w);
}

void main() {
    uint i = given.first + gl_GlobalInvocationID.x;
    if (i >= given.end) return;
    Deformation mesh = given.deformation.at[0];
    Vertex v = baseVertex(mesh, i);
    for (uint term = 0u; term < mesh.termCount; ++term) morph(v, mesh.terms.at[term], i);
    if (mesh.jointSets > 0u) skin(v, blendJoints(mesh, i));

    Geometry posed = mesh.posed;
    mesh.positions.at[i] = vec4(v.position, v.side);
    if (has(posed, kWithNormals)) PosedVec4s(posed.normals).at[i] = vec4(unitOrZero(v.normal), 0.0);
    if (has(posed, kWithTangents))
        PosedVec4s(posed.tangents).at[i] = vec4(unitOrZero(v.tangent.xyz), v.tangent.w);
    if (has(posed, kWithFirstUvs)) PosedVec2s(posed.firstUvs).at[i] = v.uvs.xy;
    if (has(posed, kWithSecondUvs)) PosedVec2s(posed.secondUvs).at[i] = v.uvs.zw;
    if (has(posed, kWithColors)) PosedVec4s(posed.colors).at[i] = clamp(v.color, 0.0, 1.0);
}
