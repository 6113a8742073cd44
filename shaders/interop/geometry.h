#ifndef RAYPOOL_INTEROP_GEOMETRY_H
#define RAYPOOL_INTEROP_GEOMETRY_H

#include "interop/types.h"
#include "interop/wide_node.h"

INTEROP_BEGIN

const uint kNoTriangle = ~0u;

const uint kTriangleSingleSided = 1u << 0;
const uint kTriangleCutOut = 1u << 1;  // its material's alpha decides whether a ray meets it

// All that a ray needs of a triangle. The corners run counter-clockwise seen from the front.
struct Triangle {
    vec3 a;
    uint id;  // its place in the scene, which unlike its index does not depend on the tree
    vec3 b;
    uint material;
    vec3 c;
    uint flags;
};
INTEROP_SIZE(Triangle, 48)

INTEROP_ARRAY(Uvec4Array, uvec4, 16)
INTEROP_ARRAY(Vec2Array, vec2, 8)
INTEROP_ARRAY(Vec3Array, vec3, 4)
INTEROP_ARRAY(Vec4Array, vec4, 16)
INTEROP_ARRAY(UintArray, uint, 4)
INTEROP_ARRAY(NodeArray, WideNode, 16)
INTEROP_ARRAY(TriangleArray, Triangle, 16)

// An array of vertex attributes exists only if the kernel has its feature.
struct Geometry {
    NodeArray nodes;
    TriangleArray triangles;
    Uvec4Array vertices;  // of each triangle: the indices of its three vertices, then its instance
    Vec3Array normals;
    Vec4Array tangents;
    Vec2Array firstUvs;
    Vec2Array secondUvs;
    Vec4Array colors;
};
INTEROP_SIZE(Geometry, 64)

INTEROP_END

#endif
