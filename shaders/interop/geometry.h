#ifndef RAYPOOL_INTEROP_GEOMETRY_H
#define RAYPOOL_INTEROP_GEOMETRY_H

#include "interop/types.h"
#include "interop/wide_node.h"

INTEROP_BEGIN

const uint kNoTriangle = ~0u;
const uint kNoPlacement = ~0u;

const uint kTriangleSingleSided = 1u << 0;
const uint kTriangleCutOut = 1u << 1;  // its material's alpha decides whether a ray meets it
const uint kTrianglePane = 1u << 2;
// Not a triangle, but the entry to a repeated mesh's own BVH. `material` is its Placement.
const uint kTriangleIsPlacement = 1u << 3;
const uint kTriangleGlass = 1u << 4;
// The bits from here up are an emitter's place in Lights::sources.
const uint kTriangleLightShift = 5;

// All that a ray needs of a triangle. The corners run counter-clockwise seen from the front.
struct Triangle {
    vec3 a;
    uint id;  // its rank in the scene or its repeated mesh, which does not depend on the BVH
    vec3 b;
    uint material;
    vec3 c;
    uint flags;
};
INTEROP_SIZE(Triangle, 48)

// One use of a repeated mesh. All other meshes are stored in world space.
struct Placement {
    vec3 translation;
    uint root;  // of the mesh's BVH
    mat3 objectFromWorld;
    uint firstId;  // added to the ids of the mesh's triangles
    mat3 worldFromObject;
    uint object;
};
INTEROP_SIZE(Placement, 96)

INTEROP_ARRAY(Uvec4Array, uvec4, 16)
INTEROP_ARRAY(Vec2Array, vec2, 8)
INTEROP_ARRAY(Vec4Array, vec4, 16)
INTEROP_ARRAY(UintArray, uint, 4)
INTEROP_ARRAY(NodeArray, WideNode, 16)
INTEROP_ARRAY(TriangleArray, Triangle, 16)
INTEROP_ARRAY(PlacementArray, Placement, 16)

// An array of vertex attributes exists only if the kernel has its feature.
struct Geometry {
    NodeArray nodes;
    TriangleArray triangles;
    PlacementArray placements;
    Uvec4Array vertices;  // of each triangle: the indices of its three vertices, then its object
    Vec4Array normals;    // padded, so that each is one load
    Vec4Array tangents;
    Vec2Array firstUvs;
    Vec2Array secondUvs;
    Vec4Array colors;
};
INTEROP_SIZE(Geometry, 72)

INTEROP_END

#endif
