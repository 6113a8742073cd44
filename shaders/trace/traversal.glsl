// Walks a ray through the tree one step at a time, so that a subgroup can stop between any two
// steps and give its idle lanes new rays. The steps of one ray do not depend on where it stopped.
#ifndef RAYPOOL_TRACE_TRAVERSAL_GLSL
#define RAYPOOL_TRACE_TRAVERSAL_GLSL

#include "math/random.glsl"
#include "math/scalars.glsl"
#include "texture/attributes.glsl"
#include "trace/node.glsl"
#include "trace/triangle.glsl"

struct Ray {
    vec3 origin;
    vec3 direction;  // of unit length
    float reach;
    bool takesAnyHit;  // else it looks for the nearest
    bool skipsBacks;   // of single-sided triangles
    uint alphaSeed;
};

// Children of one node that are yet to be visited: x is the node's first child; y has their slots
// in its top byte, and all the node's inner slots in its lowest.
#define Siblings uvec2

struct Traversal {
    Ray ray;        // its reach shrinks to the nearest hit so far
    uint triangle;  // that hit, or kNoTriangle
    vec3 slope;
    Siblings siblings;
    uint stackSize;
    uint leaves;  // triangles yet to be tested, as bits of `contents`
    uint contents;
    uint firstTriangle;
};

// A lane's own. Inside Traversal, indexing it would push the whole struct out of registers.
Siblings stack[kMaxTreeDepth];

// The floors keep every product in the box test finite.
vec3 slopeOf(Ray ray) {
    vec3 direction = mix(ray.direction, vec3(1e-15), lessThan(abs(ray.direction), vec3(1e-15)));
    return 1.0 / (direction * max(ray.reach, 1e-9));
}

// As far as a ray from `origin` can meet anything.
float reachFrom(vec3 origin) {
    return 2.0 * (largest(abs(origin)) + frame.transport.sceneRadius);
}

// Starts on walk.ray.
void beginTraversal(inout Traversal walk) {
    walk.triangle = kNoTriangle;
    walk.slope = slopeOf(walk.ray);
    walk.siblings = Siblings(0u, 1u << 24);  // the root, as an only child
    walk.stackSize = 0u;
    walk.leaves = 0u;
}

bool hasNodes(Traversal walk) {
    return (walk.siblings.y & kInnerSlots) != 0u;
}

bool isFinished(Traversal walk) {
    return !hasNodes(walk) && walk.leaves == 0u;
}

// Needs hasNodes(walk), and no leaves left.
void visitNode(inout Traversal walk) {
    uint slot = nearestSlot(walk.siblings.y, walk.slope);
    uint index = walk.siblings.x + uint(bitCount(walk.siblings.y & ((slot >> 24) - 1u)));
    walk.siblings.y ^= slot;

    WideNode node = frame.geometry.nodes.at[index];
    uint entered = enteredSlots(node, walk.ray.origin, walk.slope);
    walk.leaves = entered & ~kInnerSlots;
    walk.contents = node.contents;
    walk.firstTriangle = node.firstTriangle;

    if ((entered & kInnerSlots) != 0u) {
        if (hasNodes(walk)) stack[walk.stackSize++] = walk.siblings;
        walk.siblings = Siblings(node.firstChild, entered & kInnerSlots | node.contents >> 24);
    } else if (!hasNodes(walk) && walk.stackSize != 0u) {
        walk.siblings = stack[--walk.stackSize];
    }
}

// The draw hashes the triangle's id, so it does not depend on the order of the tests.
bool isCutAway(Triangle triangle, uint index, vec3 edges, uint alphaSeed) {
    if (!uses(kHasCutOuts) || (triangle.flags & kTriangleCutOut) == 0u) return false;
    float coverage = coverageAt(frame.appearance.materials.at[triangle.material],
                                pointOn(index, barycentricWeights(edges)));
    return unitFloat(hash(alphaSeed, triangle.id)) >= coverage;
}

// Needs leaves.
void visitTriangle(inout Traversal walk) {
    uint below = walk.leaves - 1u;
    uint index = walk.firstTriangle + uint(bitCount(walk.contents & below & ~walk.leaves));
    walk.leaves &= below;

    Triangle triangle = frame.geometry.triangles.at[index];
    vec3 edges = edgeFunctions(triangle, walk.ray.origin, walk.ray.direction);
    if (!isInside(edges)) return;
    PlaneCrossing crossing = crossPlane(triangle, walk.ray.origin, walk.ray.direction);
    if (!(crossing.distance > 0.0 && crossing.distance <= walk.ray.reach)) return;
    // Of two at one distance the earlier in the scene wins, whatever the tree.
    if (crossing.distance == walk.ray.reach && walk.triangle != kNoTriangle &&
        frame.geometry.triangles.at[walk.triangle].id < triangle.id) {
        return;
    }
    if (uses(kHasSingleSided) && walk.ray.skipsBacks && crossing.fromBehind &&
        (triangle.flags & kTriangleSingleSided) != 0u) {
        return;
    }
    if (isCutAway(triangle, index, edges, walk.ray.alphaSeed)) return;

    walk.triangle = index;
    walk.ray.reach = crossing.distance;
    walk.slope = slopeOf(walk.ray);
    if (walk.ray.takesAnyHit) {
        walk.leaves = 0u;
        walk.siblings.y = 0u;
    }
}

// A node if no triangles are waiting, and then up to two of them. Testing all of a node's triangles
// at once would hold the whole subgroup for the one lane that has many.
void stepTraversal(inout Traversal walk) {
    if (walk.leaves == 0u) visitNode(walk);
    for (uint i = 0u; i < 2u && walk.leaves != 0u; ++i) visitTriangle(walk);
}

#endif
