// What a scene and its settings use. A kernel is compiled for one set of features, so that it
// spends no instruction or register on the others. Each stage of the integrator sees only its own.
#ifndef RAYPOOL_INTEROP_FEATURES_H
#define RAYPOOL_INTEROP_FEATURES_H

#include "interop/types.h"

INTEROP_BEGIN

// Three words of bits: x for intersection, y for materials, and z for lights and the film.
#ifdef __cplusplus
struct Features {
    uint x = 0;
    uint y = 0;
    uint z = 0;

    constexpr Features() = default;
    constexpr Features(uint ofIntersection, uint ofMaterials, uint ofLights)
        : x(ofIntersection), y(ofMaterials), z(ofLights) {}
    constexpr Features operator|(Features f) const { return {x | f.x, y | f.y, z | f.z}; }
    constexpr Features operator&(Features f) const { return {x & f.x, y & f.y, z & f.z}; }
    constexpr Features& operator|=(Features f) { return *this = *this | f; }
    constexpr bool operator==(const Features&) const = default;
};

constexpr Features onlyIf(bool holds, Features features) {
    return holds ? features : Features();
}
#else
#define Features uvec3
#endif

const Features kHasInstances = Features(1u << 0, 0u, 0u);  // there is a TLAS
const Features kHasSingleSided = Features(1u << 1, 0u, 0u);
const Features kHasCutOuts = Features(1u << 2, 0u, 0u);
const Features kHasPanes = Features(1u << 3, 0u, 0u);
// Some shadow rays go straight through glass: those of punctual lights and of the ground do.
const Features kShadowsPassGlass = Features(1u << 4, 0u, 0u);
const Features kTracedByDriver = Features(1u << 5, 0u, 0u);

const Features kHasNormals = Features(0u, 1u << 0, 0u);
const Features kHasTangents = Features(0u, 1u << 1, 0u);
const Features kHasVertexColors = Features(0u, 1u << 2, 0u);
const Features kHasTextures = Features(0u, 1u << 3, 0u);
const Features kHasSecondUvs = Features(0u, 1u << 4, 0u);
// Any but base colour, roughness, normal and emission.
const Features kHasLayerTextures = Features(0u, 1u << 5, 0u);
const Features kHasSpecular = Features(0u, 1u << 6, 0u);
const Features kHasAnisotropy = Features(0u, 1u << 7, 0u);
const Features kHasIridescence = Features(0u, 1u << 8, 0u);
const Features kHasSheen = Features(0u, 1u << 9, 0u);
const Features kHasClearcoat = Features(0u, 1u << 10, 0u);
const Features kHasDiffuseTransmission = Features(0u, 1u << 11, 0u);
const Features kHasThinGlass = Features(0u, 1u << 12, 0u);  // rough enough not to be a pane
const Features kHasSolids = Features(0u, 1u << 13, 0u);
const Features kHasDispersion = Features(0u, 1u << 14, 0u);
const Features kHasUnlit = Features(0u, 1u << 15, 0u);
const Features kHasUvs = Features(0u, 1u << 16, 0u);

const Features kHasEmitters = Features(0u, 0u, 1u << 0);
const Features kHasEmissionMaps = Features(0u, 0u, 1u << 1);
const Features kHasPunctualLights = Features(0u, 0u, 1u << 2);
const Features kHasEnvironmentMap = Features(0u, 0u, 1u << 3);
const Features kSamplesLightTree = Features(0u, 0u, 1u << 4);  // emitters, points and spots
const Features kSamplesSuns = Features(0u, 0u, 1u << 5);
const Features kSamplesEnvironment = Features(0u, 0u, 1u << 6);
const Features kHasGround = Features(0u, 0u, 1u << 7);
const Features kWritesBackgrounds = Features(0u, 0u, 1u << 8);
const Features kWritesAovs = Features(0u, 0u, 1u << 9);
const Features kWritesRoughness = Features(0u, 0u, 1u << 31);  // only with the AOVs
const Features kHasDistortion = Features(0u, 0u, 1u << 10);
const Features kHasManyViews = Features(0u, 0u, 1u << 11);
const Features kIsGuided = Features(0u, 0u, 1u << 12);  // only a wavefront can be
const Features kHasFloor = Features(0u, 0u, 1u << 20);
const Features kGroundReflects = Features(0u, 0u, 1u << 21);
// Lights that are no surfaces, and that a ray can still meet.
const Features kHasSphereLights = Features(0u, 0u, 1u << 24);
const Features kHasAreaLights = Features(0u, 0u, 1u << 25);
const Features kHasSunDiscs = Features(0u, 0u, 1u << 26);

const Features kSamplesLights = kSamplesLightTree | kSamplesSuns | kSamplesEnvironment;
const Features kHasSizedLights = kHasSphereLights | kHasAreaLights | kHasSunDiscs;
const Features kHasGlass = kHasThinGlass | kHasSolids;
const Features kTransmits = kHasDiffuseTransmission | kHasGlass;

INTEROP_FUNCTION bool hasAny(Features features, Features wanted) {
    return ((features.x & wanted.x) | (features.y & wanted.y) | (features.z & wanted.z)) != 0u;
}

// Whether a path must remember its last turn: see "Through glass" in docs/light.md.
INTEROP_FUNCTION bool splitsLightAtGlass(Features features) {
    return hasAny(features, kShadowsPassGlass) && hasAny(features, kHasSphereLights | kHasSunDiscs);
}

INTEROP_END

#endif
