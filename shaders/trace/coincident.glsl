// "Faces in one place" of docs/light.md: chooses between two hits that only rounding may part.
#ifndef RAYPOOL_TRACE_COINCIDENT_GLSL
#define RAYPOOL_TRACE_COINCIDENT_GLSL

#include "trace/ray.glsl"
#include "trace/triangle.glsl"

// As shares of the distance: the most that rounding is taken to move a hit, and how far past its
// nearest hit a ray must therefore look.
const float kMostRounding = exp2(-12.0);
const float kLookPast = 2.0 * kMostRounding;

const uint kNoSolid = ~0u;

struct Face {
    float rounding;  // along the ray
    uint rank;       // the lower is met
    uint id;
    uint leftSolid;  // its material, if it is the back of a solid
};

Face faceOf(Ray ray, Hit hit) {
    Triangle triangle = triangleOf(hit);
    Part part = partAt(hit.instance, triangle.slot);
    // Of the way into the instance's space.
    float rounding = uses(kHasInstances) ? largest(abs(ray.origin)) + hit.distance : 0.0;
    toObjectSpace(hit.instance, ray.origin, ray.direction);
    vec3 normal = cross(triangle.b - triangle.a, triangle.c - triangle.a);
    float approach = dot(normal, ray.direction);
    vec3 size = max(max(abs(triangle.a), abs(triangle.b)), abs(triangle.c)) + abs(ray.origin);
    rounding += dot(abs(normal), size) / abs(approach);

    bool isBack = approach > 0.0;
    bool isGlass = (part.flags & kPartGlass) != 0u;
    uint rank = uint((part.flags & kPartPane) != 0u) << 3 | uint(isGlass) << 2 | uint(isBack) << 1 |
                uint((part.flags & kPartCutOut) == 0u);
    bool isSolidBack = isBack && (part.flags & kPartSolid) != 0u;
    // Sixteen units in the last place also cover a file that was written with six decimals.
    // As a power of two, it needs few bits in a path's slot.
    rounding = min(exp2(-19.0) * rounding, kMostRounding * hit.distance);
    return Face(uintBitsToFloat(floatBitsToUint(rounding) & 0x7f800000u), rank,
                part.firstId + triangle.primitive, isSolidBack ? part.material : kNoSolid);
}

// The hit that the ray meets, whichever of the two was found first. `held` may stand for several.
Hit firstOf(Ray ray, Hit held, Hit found) {
    Face heldFace = faceOf(ray, held);
    Face foundFace = faceOf(ray, found);
    float margin = max(max(heldFace.rounding, foundFace.rounding), abs(held.margin));
    if (abs(found.distance - held.distance) > margin)
        return found.distance < held.distance ? found : held;

    bool replaces = foundFace.rank != heldFace.rank ? foundFace.rank < heldFace.rank
                                                    : foundFace.id < heldFace.id;
    // On the edge between two triangles of one solid, a ray leaves it once.
    bool skipsSolidBack =
        held.margin < 0.0 || heldFace.leftSolid != foundFace.leftSolid &&
                                 (replaces ? heldFace.leftSolid : foundFace.leftSolid) != kNoSolid;
    Hit first = replaces ? found : held;
    first.margin = skipsSolidBack ? -margin : margin;
    return first;
}

#endif
