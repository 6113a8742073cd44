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

const uint kMostPieces = 31;  // of one triangle
const uint kAreaBins = 512;   // four to an octave

// Of split.comp.
const uint kStageWeigh = 0;
const uint kStageCountPieces = 1;
const uint kStageCutPieces = 2;
// Of order.comp.
const uint kStageLowKeys = 0;
const uint kStageHighKeys = 1;
const uint kStageLeaves = 2;
const uint kStageClusters = 3;
// Of select.comp.
const uint kStageBinAreas = 0;
const uint kStageChooseBin = 1;
const uint kStageListMoves = 2;
// Of reinsert.comp.
const uint kStageSearch = 0;
const uint kStageJudge = 1;
const uint kStageMove = 2;
const uint kStageEmptyBoxes = 3;
const uint kStageGrowBoxes = 4;
// Of encode.comp.
const uint kStageNodes = 0;
const uint kStageTriangles = 1;

// The first nodes are leaves, one for each piece of a triangle, in Morton order. The inner nodes
// follow, and until there are any, their room holds the pieces in the triangles' order.
struct BinaryNode {
    vec3 lo;
    uint left;  // of a leaf, its triangle
    vec3 hi;
    uint right;
};
INTEROP_SIZE(BinaryNode, 32)

// How an inner binary node is best collapsed.
struct CollapsePlan {
    uint triangles;  // until it is planned, how many of its children are
    uint choices;    // see build/plan.glsl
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
    uint height;
};
INTEROP_SIZE(Cluster, 12)

// Makes `node` the sibling of `target`.
struct Move {
    uint node;
    uint target;  // kNoNode if it stays
    uint fork;    // the lowest node above both; after the move, the one that it left
    uint claim;   // greater for a greater gain, and no two are equal
};
INTEROP_SIZE(Move, 16)

// A wide node before compression. Until it is cut, children[0] is its own binary node.
struct Branch {
    uint children[8];
    uint firstChild;
    uint firstTriangle;
};
INTEROP_SIZE(Branch, 40)

struct BuildProgress {
    uint weight[2];    // of all triangles: the low and the high word
    uint extraPieces;  // beyond one a triangle
    uint clusters[2];  // before an even and an odd round
    uint height;       // of the tallest cluster
    uint root;
    uint areaCounts[kAreaBins];  // of inner nodes
    uint leastBin;               // whose nodes' children try to move
    uint moves;
    uint nodesOfHeight[kMaxClusterHeight + 2];
    uint isPlanned;
    uint levelSizes[kMaxBvhDepth + 1];  // in branches
};
INTEROP_SIZE(BuildProgress, 2612)

INTEROP_WRITABLE_ARRAY(BuildWords, uint, 4)
INTEROP_WRITABLE_ARRAY(SignedBuildWords, int, 4)
INTEROP_WRITABLE_ARRAY(Moves, Move, 16)
INTEROP_WRITABLE_ARRAY(BinaryNodes, BinaryNode, 16)
INTEROP_WRITABLE_ARRAY(CollapsePlans, CollapsePlan, 8)
INTEROP_WRITABLE_ARRAY(CollapseCostsArray, CollapseCosts, 4)
INTEROP_WRITABLE_ARRAY(Clusters, Cluster, 4)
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
    BuildWords parents;
    BuildWords tileSums;  // see build/tile_sums.glsl
    BuildWords groupSums;
    vec3 origin;  // of the triangles' box
    float scale;  // takes its longest side to 1
    uint leafCount;
    uint firstTile;
    uint step;   // the kernel's stage, round, height or level
    uint items;  // at most, in this step
};
INTEROP_SIZE(BuildCommon, 80)

struct SplitArguments {
    BuildCommon build;
    TriangleArray triangles;
    uint triangleCount;
    float mostExtraPieces;
};

struct OrderArguments {
    BuildCommon build;
    BuildWords keys;
    BuildWords order;
    Clusters clusters;
};

struct ClusterArguments {
    BuildCommon build;
    Clusters clusters;
    Clusters survivors;
    BuildWords partners;
};

struct MoveArguments {
    BuildCommon build;
    Moves moves;
    BuildWords claims;  // for each node, the greatest of the moves that need it
    BuildWords stamps;  // for each inner node, the last pass that changed what it holds
    uint mostMoves;
    uint pass;  // from 1
};

struct CostArguments {
    BuildCommon build;
    CollapseCostsArray costs;
    BuildWords ready;  // the nodes of this height
    BuildWords readyNext;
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
};

INTEROP_END

#endif
