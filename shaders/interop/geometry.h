#ifndef RAYPOOL_INTEROP_GEOMETRY_H
#define RAYPOOL_INTEROP_GEOMETRY_H

#include "interop/types.h"
#include "interop/wide_node.h"

INTEROP_BEGIN

const uint kNoTriangle = ~0u;
const uint kNoInstance = ~0u;

// The corners run counter-clockwise seen from the front. A leaf of the TLAS has this form too: it
// is the box {lo, hi, hi}, and its `primitive` is an Instance.
struct Triangle {
    vec3 a;
    uint primitive;  // its place in its mesh
    vec3 b;
    uint slot;  // which of its BLAS's meshes that is
    vec3 c;
    float slack;  // see Lights::emitters
};
INTEROP_SIZE(Triangle, 48)

const uint kPartSingleSided = 1u << 0;
const uint kPartCutOut = 1u << 1;  // its material's alpha decides whether a ray meets it
const uint kPartPane = 1u << 2;
const uint kPartGlass = 1u << 3;
const uint kPartSolid = 1u << 4;  // glass that bounds a volume
// The bits from here up are the place of an emitting part's first triangle in Lights::emitters.
const uint kPartEmitterShift = 5;

// What one instance of a BLAS makes of one of its slots. Edits of materials change only these.
struct Part {
    uint material;
    uint flags;
    uint firstId;  // plus a primitive, it ranks a triangle in the scene, whatever the BVH
    uint object;
};
INTEROP_SIZE(Part, 16)

const uint kWithNormals = 1u << 0;
const uint kWithTangents = 1u << 1;
const uint kWithFirstUvs = 1u << 2;
const uint kWithSecondUvs = 1u << 3;
const uint kWithColors = 1u << 4;

INTEROP_ARRAY(Uvec4Array, uvec4, 16)
INTEROP_ARRAY(Vec2Array, vec2, 8)
INTEROP_ARRAY(Vec4Array, vec4, 16)
INTEROP_ARRAY(UintArray, uint, 4)
INTEROP_ARRAY(NodeArray, WideNode, 16)
INTEROP_ARRAY(TriangleArray, Triangle, 16)
INTEROP_ARRAY(PartArray, Part, 16)

// A BLAS and its vertices. Each has arrays of its own, so no buffer has to hold a whole scene.
struct Geometry {
    NodeArray nodes;  // the first is the root
    TriangleArray triangles;
    Uvec4Array vertices;  // of each triangle: three indices, and 1 if a pose has mirrored it
    Vec4Array normals;    // padded, so that each is one load
    Vec4Array tangents;
    Vec2Array firstUvs;
    Vec2Array secondUvs;
    Vec4Array colors;
    uint attributes;  // which of those five exist
    uint padding;
};
INTEROP_SIZE(Geometry, 72)

// A BLAS in its place.
struct Instance {
    vec3 translation;
    uint firstPart;
    mat3 objectFromWorld;
    mat3 worldFromObject;
    Geometry geometry;
};
INTEROP_SIZE(Instance, 160)

INTEROP_ARRAY(InstanceArray, Instance, 16)

INTEROP_END

#endif
