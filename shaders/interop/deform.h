// What the kernels that pose a mesh share with the host. They follow scene/deform.cpp.
#ifndef RAYPOOL_INTEROP_DEFORM_H
#define RAYPOOL_INTEROP_DEFORM_H

#include "interop/geometry.h"

INTEROP_BEGIN

const uint kDeformLanes = 128;

INTEROP_ARRAY(FloatArray, float, 4)

// One morph target's offsets to one attribute.
struct MorphTerm {
    FloatArray offsets;
    float weight;
    uint target;  // one of the bits of Geometry::attributes, or 0 for the positions
};
INTEROP_SIZE(MorphTerm, 16)

// Four joints of one vertex.
struct JointWeights {
    uvec4 joints;
    vec4 weights;
};
INTEROP_SIZE(JointWeights, 32)

struct JointTransform {
    mat3 linear;
    vec3 translation;
};
INTEROP_SIZE(JointTransform, 48)

struct NodeBox {
    vec3 lo;
    vec3 hi;
};
INTEROP_SIZE(NodeBox, 24)

INTEROP_ARRAY(MorphTermArray, MorphTerm, 16)
INTEROP_ARRAY(JointWeightsArray, JointWeights, 16)
INTEROP_ARRAY(JointTransformArray, JointTransform, 16)
INTEROP_WRITABLE_ARRAY(PosedVec4s, vec4, 16)
INTEROP_WRITABLE_ARRAY(NodeBoxArray, NodeBox, 8)

// One mesh and its pose.
struct Deformation {
    Geometry base;  // only its attributes
    Geometry posed;
    FloatArray basePositions;
    PosedVec4s positions;  // w is -1 where the joints mirror, and else 1
    MorphTermArray terms;
    JointWeightsArray jointWeights;  // a set for all vertices, then the next
    JointTransformArray joints;
    UintArray nodesByLevel;  // from the root down
    NodeBoxArray boxes;      // of the nodes, before they are quantised
    NodeBoxArray rootBox;    // where the host reads it
    uint vertexCount;
    uint termCount;
    uint jointSets;  // 0 without a skin
    uint padding;
};
INTEROP_SIZE(Deformation, 224)

INTEROP_ARRAY(DeformationAddress, Deformation, 16)

// A lane for each vertex, or each place of nodesByLevel, from `first` up to `end`.
struct DeformArguments {
    DeformationAddress deformation;
    uint first;
    uint end;
};
INTEROP_SIZE(DeformArguments, 16)

INTEROP_END

#endif
