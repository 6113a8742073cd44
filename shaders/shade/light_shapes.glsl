// "Lights with a size" of docs/light.md: spheres, the discs of suns, and hidden area lights.
#ifndef RAYPOOL_SHADE_LIGHT_SHAPES_GLSL
#define RAYPOOL_SHADE_LIGHT_SHAPES_GLSL

#include "interop/bindings.glsl"
#include "math/warps.glsl"

// A light that lies in a wall should not flicker in that wall's shadow, so rays meet it early.
const float kShortOfLight = 1.0 - exp2(-16.0);

const float kMissesLight = -1.0;

bool isSphere(PunctualLight lamp) {
    return uses(kHasSphereLights) && lamp.radius > 0.0;
}

bool isAreaLight(PunctualLight lamp) {
    return uses(kHasAreaLights) && (lamp.flags & kLightIsArea) != 0u;
}

// The square root of a spot's falloff. `direction` points towards the lamp.
float coneOf(PunctualLight lamp, vec3 direction) {
    return clamp(lamp.coneOffset - lamp.coneScale * dot(direction, lamp.direction), 0.0, 1.0);
}

float windowOf(PunctualLight lamp, float distance) {
    return 1.0 - square(square(min(distance * lamp.inverseRange, 1.0)));
}

// A lamp's sphere, as seen from one point.
struct SphereSight {
    vec3 toCentre;
    float distance;
    float radius;
};

SphereSight sphereFrom(vec3 from, PunctualLight lamp) {
    float distance = max(length(lamp.position - from), 1e-9);
    // Floats cannot tell apart the directions to a smaller one, whose radiance could overflow.
    return SphereSight(lamp.position - from, distance, max(lamp.radius, kLeastChord * distance));
}

// The chord of the cap that it fills, which from inside is every direction.
float chordOf(SphereSight sphere) {
    float sine = sphere.radius / sphere.distance;
    return sine >= 1.0 ? 2.0 : sine * sqrt(2.0 / (1.0 + sqrt(1.0 - square(sine))));
}

// The square of half the length of a line's part within the sphere. It is negative for a miss.
float depthIn(SphereSight sphere, vec3 direction) {
    vec3 aside = sphere.toCentre - dot(sphere.toCentre, direction) * direction;
    return square(sphere.radius) - dot(aside, aside);
}

float distanceTo(SphereSight sphere, vec3 direction) {
    float depth = sqrt(max(depthIn(sphere, direction), 0.0));
    return dot(sphere.toCentre, direction) + (sphere.radius >= sphere.distance ? depth : -depth);
}

// Before its range dims it.
vec3 sphereRadiance(PunctualLight lamp, SphereSight sphere, vec3 direction) {
    return lamp.intensity * (square(coneOf(lamp, direction) / sphere.radius) / kPi);
}

// A sun's `radius` is its disc's chord.
vec3 sunRadiance(PunctualLight sun) {
    return sun.intensity / (kPi * square(sun.radius) * (1.0 - 0.25 * square(sun.radius)));
}

// To the side that shines, or kMissesLight.
float distanceToAreaLight(PunctualLight lamp, vec3 origin, vec3 direction) {
    float cosine = -dot(direction, lamp.direction);
    float distance = dot(origin - lamp.position, lamp.direction) / max(cosine, 1e-9);
    vec3 place = origin - lamp.position + distance * direction;
    bool isWithin = abs(dot(place, lamp.halfWidth)) <= dot(lamp.halfWidth, lamp.halfWidth) &&
                    abs(dot(place, lamp.halfHeight)) <= dot(lamp.halfHeight, lamp.halfHeight);
    return cosine > 0.0 && isWithin ? distance : kMissesLight;
}

// Of a uniform point on it, per solid angle.
float areaLightPdf(PunctualLight lamp, vec3 direction, float distance) {
    float area = 4.0 * length(lamp.halfWidth) * length(lamp.halfHeight);
    return min(square(distance) / max(area * abs(dot(direction, lamp.direction)), 1e-30), 1e30);
}

#endif
