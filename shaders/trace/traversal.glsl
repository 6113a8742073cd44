// Walks a ray through the BVH one step at a time, so that a subgroup can stop between any two
// steps and give its idle lanes new rays. The steps of one ray do not depend on where it stopped.
#ifndef RAYPOOL_TRACE_TRAVERSAL_GLSL
#define RAYPOOL_TRACE_TRAVERSAL_GLSL

#include "trace/coincident.glsl"
#include "trace/cut_outs.glsl"
#include "trace/node.glsl"
#include "trace/ray.glsl"
#include "trace/triangle.glsl"

// Children of one node that are yet to be visited: x is the node's first child; y has their slots
// in its top byte, and all the node's inner slots in its lowest.
#define Siblings uvec2

// Set among a ray's leaves while the first of them waits for judgeTriangle.
const uint kPaused = 1u << 31;

struct Traversal {
    Ray ray;
    Hit hit;  // the nearest so far
    vec3 inverseDirection;
    uint slotOrder;
    Siblings siblings;
    uint stackSize;
    uint leaves;  // triangles yet to be tested, as bits of `contents`
    uint contents;
    uint firstTriangle;

    uint instance;  // that the ray is in, with its arrays and the ray in its space
    NodeArray nodes;
    TriangleArray triangles;
    vec3 origin;
    vec3 direction;
    uint stackFloor;
};

// A lane's own. Inside Traversal, indexing it would push the whole struct out of registers. Shared
// memory is slower. It has a spare entry because AMD's compiler keeps an array of up to 256 bytes
// in registers, which would leave room for less than half as many waves.
const uint kStackEntries =
    (kIntersectionFeatures & kHasInstances.x) != 0u ? 2u * kMaxBvhDepth + 3u : kMaxBvhDepth + 1u;
uvec2 stack[kStackEntries];

vec3 originOf(Traversal walk) {
    return uses(kHasInstances) ? walk.origin : walk.ray.origin;
}

vec3 directionOf(Traversal walk) {
    return uses(kHasInstances) ? walk.direction : walk.ray.direction;
}

TriangleArray trianglesOf(Traversal walk) {
    return uses(kHasInstances) ? walk.triangles : frame.geometry.triangles;
}

// The floors here and in visitNode keep every product in the box test finite.
vec3 inverseOf(vec3 direction) {
    return 1.0 / mix(direction, vec3(1e-15), lessThan(abs(direction), vec3(1e-15)));
}

void aim(inout Traversal walk) {
    walk.inverseDirection = inverseOf(walk.direction);
    // What stops a shadow ray on its way out of the scene is most often the outer walls. They are
    // few and large, so it looks there first.
    bool isOutbound = walk.ray.takesAnyHit && walk.ray.reach >= 2.0 * frame.transport.sceneRadius;
    walk.slotOrder = slotOrderOf(isOutbound ? -walk.direction : walk.direction);
}

const Siblings kOnlyTheRoot = Siblings(0u, 1u << 24);

void returnToWorld(inout Traversal walk) {
    walk.instance = kNoInstance;
    walk.nodes = frame.geometry.nodes;
    walk.triangles = frame.geometry.triangles;
    walk.origin = walk.ray.origin;
    walk.direction = walk.ray.direction;
    walk.stackFloor = 0u;
    aim(walk);
}

// Starts on walk.ray. A blind ray is finished at once.
void beginTraversal(inout Traversal walk) {
    walk.hit = Hit(walk.ray.reach, kNoTriangle, kNoInstance, 0.0);
    returnToWorld(walk);
    walk.siblings = walk.ray.reach < 0.0 ? Siblings(0u) : kOnlyTheRoot;
    walk.stackSize = 0u;
    walk.leaves = 0u;
}

// Finishes the ray, if the lane has one.
void standStill(inout Traversal walk) {
    walk.siblings.y = 0u;
    walk.leaves = 0u;
    walk.instance = kNoInstance;
}

bool hasNodes(Traversal walk) {
    return (walk.siblings.y & kInnerSlots) != 0u;
}

bool wantsNode(Traversal walk) {
    return hasNodes(walk) && walk.leaves == 0u;
}

bool hasTriangles(Traversal walk) {
    return int(walk.leaves) > 0;
}

bool isPaused(Traversal walk) {
    return walk.leaves >= kPaused;
}

// The same as wantsNode(walk) || hasTriangles(walk).
bool isWalking(Traversal walk) {
    return int(walk.leaves + (walk.siblings.y >> 24)) > 0;
}

bool isFinished(Traversal walk) {
    return !hasNodes(walk) && walk.leaves == 0u;
}

void enterInstance(inout Traversal walk, uint instance) {
    stack[walk.stackSize++] = walk.siblings;
    stack[walk.stackSize++] = uvec2(walk.leaves, walk.contents);
    stack[walk.stackSize++] = uvec2(walk.firstTriangle);
    toObjectSpace(instance, walk.origin, walk.direction);
    walk.instance = instance;
    walk.nodes = frame.instances.at[instance].geometry.nodes;
    walk.triangles = frame.instances.at[instance].geometry.triangles;
    walk.stackFloor = walk.stackSize;
    aim(walk);
    walk.siblings = kOnlyTheRoot;
    walk.leaves = 0u;
}

void leaveInstance(inout Traversal walk) {
    walk.firstTriangle = stack[--walk.stackSize].x;
    uvec2 leaves = stack[--walk.stackSize];
    walk.leaves = leaves.x;
    walk.contents = leaves.y;
    walk.siblings = stack[--walk.stackSize];
    returnToWorld(walk);
}

// Needs wantsNode(walk).
void visitNode(inout Traversal walk) {
    uint slot = firstSlot(walk.siblings.y, walk.slotOrder);
    uint index = walk.siblings.x + uint(bitCount(walk.siblings.y & ((slot >> 24) - 1u)));
    walk.siblings.y ^= slot;

    WideNode node = nodeAt(uses(kHasInstances) ? walk.nodes : frame.geometry.nodes, index);
    vec3 slope = walk.inverseDirection * ((1.0 - kLookPast) / max(walk.hit.distance, 1e-9));
    uint entered = enteredSlots(node, originOf(walk), slope);
    walk.leaves = entered & ~kInnerSlots;
    walk.contents = node.contents;
    walk.firstTriangle = node.firstTriangle;

    if ((entered & kInnerSlots) != 0u) {
        if (hasNodes(walk)) stack[walk.stackSize++] = walk.siblings;
        walk.siblings = Siblings(node.firstChild, entered & kInnerSlots | node.contents >> 24);
    } else if (!hasNodes(walk) && walk.stackSize != (uses(kHasInstances) ? walk.stackFloor : 0u)) {
        walk.siblings = stack[--walk.stackSize];
    }
}

// Whether a triangle at `distance` may come before the ray's nearest hit.
bool isInReach(Traversal walk, float distance) {
    float limit = walk.hit.distance * (walk.hit.triangle == kNoTriangle ? 1.0 : 1.0 + kLookPast);
    return distance > 0.0 && distance <= (raysPass() ? min(limit, walk.ray.reach) : limit);
}

// Spatial splits list a triangle many times.
bool isSameTriangle(Hit hit, uint instance, Triangle triangle) {
    Triangle held = triangleOf(hit);
    return held.primitive == triangle.primitive && held.slot == triangle.slot &&
           (!uses(kHasInstances) || hit.instance == instance);
}

Hit hitOn(Traversal walk, uint triangle, float distance) {
    return Hit(distance, triangle, uses(kHasInstances) ? walk.instance : kNoInstance, 0.0);
}

bool isClose(Traversal walk, float distance) {
    return walk.hit.triangle != kNoTriangle && distance >= walk.hit.distance * (1.0 - kLookPast);
}

// `found` comes before the nearest hit so far.
void acceptHit(inout Traversal walk, Hit found, bool isPassable) {
    walk.hit = found;
    if (walk.ray.takesAnyHit && !isPassable) standStill(walk);
}

// For a triangle that the ray's line passes through. Returns false if that takes judgeTriangle.
bool considerHit(inout Traversal walk, uint index) {
    // Fetching it again, from the cache, is cheaper than keeping both candidates in registers.
    Triangle triangle = triangleAt(trianglesOf(walk), index);
    PlaneCrossing crossing = crossPlane(triangle, originOf(walk), directionOf(walk));
    if (!isInReach(walk, crossing.distance)) return true;
    Hit found = hitOn(walk, index, crossing.distance);
    bool maySkip = uses(kHasSingleSided) && walk.ray.skipsBacks && crossing.fromBehind;
    uint flags = 0u;
    if (maySkip || uses(kHasCutOuts) || raysPass())
        flags = partAt(found.instance, triangle.slot).flags;
    if (maySkip && (flags & kPartSingleSided) != 0u) return true;
    bool isPassable = canPass(flags, walk.ray.passesGlass);
    if (isPassable && isPassed(crossing.distance, walk.ray.passedDistance)) return true;
    if (isClose(walk, crossing.distance)) return isSameTriangle(walk.hit, found.instance, triangle);
    if (uses(kHasCutOuts) && (flags & kPartCutOut) != 0u) return false;
    acceptHit(walk, found, isPassable);
    return true;
}

uint firstTriangleOf(Traversal walk, uint leaves) {
    return walk.firstTriangle + uint(bitCount(walk.contents & (leaves - 1u) & ~leaves));
}

// Needs leaves, and tests up to two: taking all would hold the subgroup for the one lane that has
// many. Both are fetched first, so that the lane waits for memory once, and `mix` and `all` spare
// the branches of `?:` and `&&`. Most lanes are idle here, but a test is only about 50
// instructions, and dealing a subgroup's triangles out to all its lanes costs more than it saves.
void visitTriangles(inout Traversal walk) {
    uint rest = walk.leaves & (walk.leaves - 1u);
    uint firstIndex = firstTriangleOf(walk, walk.leaves);
    if (uses(kHasInstances) && walk.instance == kNoInstance) {
        walk.leaves = rest;
        enterInstance(walk, frame.geometry.triangles.at[firstIndex].primitive);
        return;
    }
    uint secondIndex = mix(firstTriangleOf(walk, rest), firstIndex, rest == 0u);
    Triangle first = triangleAt(trianglesOf(walk), firstIndex);
    Triangle second = triangleAt(trianglesOf(walk), secondIndex);
    vec3 firstEdges = edgeFunctions(first, originOf(walk), directionOf(walk));
    vec3 secondEdges = edgeFunctions(second, originOf(walk), directionOf(walk));
    bool meetsFirst = isInside(firstEdges);
    bool meetsSecond = all(bvec2(rest != 0u, isInside(secondEdges)));
    // A ray seldom meets both. Then the second waits for the next step.
    uint withCandidate = meetsFirst ? walk.leaves : rest;
    walk.leaves = meetsFirst && meetsSecond ? rest : rest & (rest - 1u);
    if ((meetsFirst || meetsSecond) && !considerHit(walk, meetsFirst ? firstIndex : secondIndex))
        walk.leaves = withCandidate | kPaused;
}

// A step is these two calls. A ray with triangles waiting stands still until `testsTriangles`,
// and a finished one stays as it is.
void beginStep(inout Traversal walk) {
    if (wantsNode(walk)) visitNode(walk);
}

void leaveIfDone(inout Traversal walk) {
    if (uses(kHasInstances) && walk.instance != kNoInstance && isFinished(walk))
        leaveInstance(walk);
}

void endStep(inout Traversal walk, bool testsTriangles) {
    if (testsTriangles && hasTriangles(walk)) visitTriangles(walk);
    leaveIfDone(walk);
}

// Needs isPaused(walk). Reads a cut-out's alpha, and chooses between faces in one place. Both are
// rare and slow, so they wait outside the steps, until several lanes may need them.
void judgeTriangle(inout Traversal walk, uint alphaSeed) {
    Hit found = hitOn(walk, firstTriangleOf(walk, walk.leaves), 0.0);
    walk.leaves &= walk.leaves - 1u & ~kPaused;
    Triangle triangle = triangleOf(found);
    found.distance = crossPlane(triangle, originOf(walk), directionOf(walk)).distance;
    Part part = partAt(found.instance, triangle.slot);
    vec3 edges = edgeFunctions(triangle, originOf(walk), directionOf(walk));
    if (!isCutAway(found, triangle, part, edges, alphaSeed)) {
        bool isPassable = canPass(part.flags, walk.ray.passesGlass);
        bool endsRay = walk.ray.takesAnyHit && !isPassable;
        if (isClose(walk, found.distance) && !endsRay) found = firstOf(walk.ray, walk.hit, found);
        acceptHit(walk, found, isPassable);
    }
    leaveIfDone(walk);
}

#endif
