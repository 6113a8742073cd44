// "Floor" of docs/light.md. It is in no BVH, whose boxes and precision an endless plane would
// spoil: each ray is tried against it once it has been traced.
#ifndef RAYPOOL_PATH_FLOOR_GLSL
#define RAYPOOL_PATH_FLOOR_GLSL

#include "path/state.glsl"
#include "shade/surface.glsl"
#include "shade/surface_point.glsl"
#include "trace/coincident.glsl"

// As a Hit's triangle.
const uint kFloorTriangle = kNoTriangle - 1u;

bool isFloor(Hit hit) {
    return uses(kHasFloor) && hit.triangle == kFloorTriangle;
}

// A ray may start a rounding too low, from the foot of something that stands on the floor.
bool isAboveFloor(vec3 point) {
    return point.y >= frame.transport.groundHeight - exp2(-18.0) * frame.transport.sceneRadius;
}

// Rays that all but miss it would land beyond any float.
bool headsForFloor(Ray ray) {
    return uses(kHasFloor) && ray.direction.y < -1e-6 && isAboveFloor(ray.origin);
}

bool floorBlocks(Ray shadowRay, bool lightIsDistant) {
    return headsForFloor(shadowRay) &&
           (lightIsDistant ||
            !isAboveFloor(shadowRay.origin + shadowRay.reach * shadowRay.direction));
}

// The floor, if the path's ray meets that before `hit`; else `hit`.
Hit withFloor(Path path, Ray ray, Hit hit) {
    bool isBlind = ray.reach == kBlindReach && path.sibling == 0u;
    if (!headsForFloor(ray) || isBlind) return hit;
    float distance = max((frame.transport.groundHeight - ray.origin.y) / ray.direction.y, 0.0);
    Hit onFloor = Hit(distance, kFloorTriangle, 0u, 0.0);
    if (hit.triangle == kNoTriangle) return onFloor;
    float gap = hit.distance - distance;
    if (abs(gap) <= kLookPast * distance) {
        onFloor.margin = max(faceOf(ray, hit).rounding, abs(hit.margin));
        if (abs(gap) <= onFloor.margin)
            return (partOf(hit).flags & (kPartPane | kPartGlass)) != 0u ? onFloor : hit;
    }
    return gap > 0.0 ? onFloor : hit;
}

SurfacePoint floorPoint(Ray ray, Hit hit) {
    vec2 place = ray.origin.xz + hit.distance * ray.direction.xz;
    float height = frame.transport.groundHeight;
    return SurfacePoint(vec3(place.x, height, place.y), vec3(0.0, 1.0, 0.0),
                        exp2(-22.0) * abs(height) - 2.0 * hit.margin * ray.direction.y, 0.0);
}

Surface floorSurface() {
    const vec3 kUp = vec3(0.0, 1.0, 0.0);
    const vec3 kNone = vec3(0.0);
    Material material = Material(vec4(frame.transport.floorColor, 1.0), kNone, 0u,
                                 frame.transport.floorMetallic, frame.transport.floorRoughness, 1.0,
                                 0.0, kNoTexture, kNoTexture, kNoTexture, kNoTexture);
    // Only the specular layer, with its white colour, its weight of 1 and its index of 1.5.
    Layers layers = Layers(vec3(1.0), 1.0, 1.5, 0.0, 0u, 0u, kNone, 0.0, kNone, 0.0, kNone, 0.0,
                           0.0, 0.0, 1.0, 0.0, vec2(1.0, 0.0), 0.0, 1.0, 0.0, 0.0, uvec2(0u));
    return Surface(material, layers, 0.0, kUp, frameAbout(kUp), kUp);
}

#endif
