#version 460
#extension GL_GOOGLE_include_directive : require
// Fits one level of a BLAS to its mesh's new pose, a node a lane. The levels below are done.

#include "build/quantise.glsl"
#include "interop/build.h"
#include "interop/deform.h"

layout(local_size_x = kDeformLanes) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { DeformArguments given; };
// clang-format on

// Moves a triangle's corners to its vertices, and grows the box around them.
void poseTriangle(Deformation mesh, uint index, inout vec3 lo, inout vec3 hi) {
    BuiltVertices indices = BuiltVertices(mesh.posed.vertices);
    uvec4 vertices = indices.at[index];
    vec4 a = mesh.positions.at[vertices.x];
    vec4 b = mesh.positions.at[vertices.y];
    vec4 c = mesh.positions.at[vertices.z];
    // Where the joints mirror, the same side stays in front.
    uint isMirrored = uint(a.w + b.w + c.w < 0.0);
    bool turns = isMirrored != vertices.w;
    if (turns) indices.at[index] = uvec4(vertices.xzy, isMirrored);

    BuiltTriangles triangles = BuiltTriangles(mesh.posed.triangles);
    triangles.at[index].a = a.xyz;
    triangles.at[index].b = turns ? c.xyz : b.xyz;
    triangles.at[index].c = turns ? b.xyz : c.xyz;
    lo = min(min(lo, a.xyz), min(b.xyz, c.xyz));
    hi = max(max(hi, a.xyz), max(b.xyz, c.xyz));
}

void main() {
    uint place = given.first + gl_GlobalInvocationID.x;
    if (place >= given.end) return;
    Deformation mesh = given.deformation.at[0];
    uint index = mesh.nodesByLevel.at[place];
    BuiltNodes nodes = BuiltNodes(mesh.posed.nodes);
    WideNode node = nodes.at[index];

    SlotBoxes boxes;
    uint child = node.firstChild;
    uint triangle = node.firstTriangle;
    for (uint slot = 0u; slot < 8u; ++slot) {
        NodeBox box = NodeBox(kEmptyLo, -kEmptyLo);
        if ((node.contents >> (8u * kMaxLeafTriangles + slot) & 1u) != 0u)
            box = mesh.boxes.at[child++];
        for (uint k = 0u; k < kMaxLeafTriangles; ++k) {
            if ((node.contents >> (slot * kMaxLeafTriangles + k) & 1u) != 0u)
                poseTriangle(mesh, triangle++, box.lo, box.hi);
        }
        boxes.lo[slot] = box.lo;
        boxes.hi[slot] = box.hi;
    }
    vec3 hi = quantise(boxes, node);
    nodes.at[index] = node;
    mesh.boxes.at[index] = NodeBox(node.origin, hi);
    if (index == 0u) mesh.rootBox.at[0] = NodeBox(node.origin, hi);
}
