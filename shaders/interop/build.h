// What the kernels of shaders/build share with the host. Each lane has one item, and no loop's
// count grows with the input, so every dispatch is far below old lavapipe's limit on loop turns.
#ifndef RAYPOOL_INTEROP_BUILD_H
#define RAYPOOL_INTEROP_BUILD_H

#include "interop/geometry.h"

INTEROP_BEGIN

const uint kBuildLanes = 128;
const uint kTilesPerGroup = 256;  // a tile is one workgroup's clusters

// A wide node can always span three binary levels, so this height fits in kMaxBvhDepth.
const uint kLevelsPerWideNode = 3;
const uint kMaxClusterHeight = kLevelsPerWideNode * kMaxBvhDepth;
// After so many rounds, clusters pair with their next neighbours whatever it costs.
const uint kPatientRounds = 256;

// Of order.comp.
const uint kStageLowKeys = 0;
const uint kStageHighKeys = 1;
const uint kStageLeaves = 2;
// Of merge.comp.
const uint kStageCount = 0;
const uint kStageMerge = 1;

// The first nodes are leaves, one for each triangle in Morton order.
struct BinaryNode {
    vec3 lo;
    uint left;  // of a leaf, its triangle
    vec3 hi;
    uint right;
};
INTEROP_SIZE(BinaryNode, 32)

// How an inner binary node is best collapsed.
struct CollapsePlan {
    uint triangles;
    uint choices;  // see build/plan.glsl
};
INTEROP_SIZE(CollapsePlan, 8)

// Element i is the least cost of a subtree that may take i + 1 slots of a wide node above it.
struct CollapseCosts {
    float of[7];
};
INTEROP_SIZE(CollapseCosts, 28)

// A subtree that has no parent yet.
struct Cluster {
    uint node;
    uint firstLeaf;
};
INTEROP_SIZE(Cluster, 8)

// A wide node before compression. Until it is cut, children[0] is its own binary node.
struct Branch {
    uint children[8];
    uint firstChild;
    uint firstTriangle;
};
INTEROP_SIZE(Branch, 40)

struct BuildProgress {
    uint clusters[2];  // before an even and an odd round
    uint height;       // of the tallest cluster
    uint root;
    uint levelSizes[kMaxBvhDepth + 1];  // in branches
};
INTEROP_SIZE(BuildProgress, 148)

INTEROP_WRITABLE_ARRAY(BuildWords, uint, 4)
INTEROP_WRITABLE_ARRAY(BinaryNodes, BinaryNode, 16)
INTEROP_WRITABLE_ARRAY(CollapsePlans, CollapsePlan, 8)
INTEROP_WRITABLE_ARRAY(CollapseCostsArray, CollapseCosts, 4)
INTEROP_WRITABLE_ARRAY(Clusters, Cluster, 8)
INTEROP_WRITABLE_ARRAY(Branches, Branch, 8)
INTEROP_WRITABLE_ARRAY(BuildProgressAddress, BuildProgress, 4)
INTEROP_WRITABLE_ARRAY(BuiltNodes, WideNode, 16)
INTEROP_WRITABLE_ARRAY(BuiltTriangles, Triangle, 16)
INTEROP_WRITABLE_ARRAY(BuiltVertices, uvec4, 16)

// Every kernel's arguments begin with this.
struct BuildCommon {
    BuildProgressAddress progress;
    BinaryNodes nodes;
    CollapsePlans plans;
    uint triangleCount;
    float scale;  // takes the longest side of the triangles' box to 1
    uint firstTile;
    uint step;  // the kernel's stage or level
};
INTEROP_SIZE(BuildCommon, 40)

struct OrderArguments {
    BuildCommon build;
    TriangleArray triangles;
    BuildWords keys;
    BuildWords order;
    Clusters clusters;
    vec3 origin;
};

struct ClusterArguments {
    BuildCommon build;
    CollapseCostsArray costs;
    Clusters clusters;
    Clusters survivors;
    BuildWords partners;
    BuildWords tileSums;  // of survivors
    BuildWords groupSums;
    uint round;
    float triangleCost;
};

struct CollapseArguments {
    BuildCommon build;
    Branches branches;
    TriangleArray triangles;
    Uvec4Array vertices;
    BuiltNodes builtNodes;
    BuiltTriangles builtTriangles;
    BuiltVertices builtVertices;
    uint branchCount;
};

INTEROP_END

#endif
