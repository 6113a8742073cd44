// What a scene and its settings use. A kernel is compiled for one set of these bits, so that it
// spends no instruction or register on the others.
#ifndef RAYPOOL_INTEROP_FEATURES_H
#define RAYPOOL_INTEROP_FEATURES_H

#include "interop/types.h"

INTEROP_BEGIN

const uint kHasNormals = 1u << 0;
const uint kHasTangents = 1u << 1;
const uint kHasVertexColors = 1u << 2;
const uint kHasSecondUvs = 1u << 3;
const uint kHasInstances = 1u << 4;
const uint kHasSingleSided = 1u << 5;
const uint kHasCutOuts = 1u << 6;

const uint kHasTextures = 1u << 7;
const uint kHasLayerTextures = 1u << 8;  // any but base colour, roughness, normal and emission
const uint kHasSpecular = 1u << 9;
const uint kHasAnisotropy = 1u << 10;
const uint kHasIridescence = 1u << 11;
const uint kHasSheen = 1u << 12;
const uint kHasClearcoat = 1u << 13;
const uint kHasDiffuseTransmission = 1u << 14;
const uint kHasThinGlass = 1u << 15;  // rough enough not to be a pane
const uint kHasPanes = 1u << 16;
const uint kHasSolids = 1u << 17;
const uint kHasDispersion = 1u << 18;
const uint kHasUnlit = 1u << 19;

const uint kHasEmitters = 1u << 20;
const uint kHasPunctualLights = 1u << 21;  // of any kind
const uint kHasEnvironmentMap = 1u << 22;
const uint kSamplesLightTree = 1u << 23;  // emitters, and point and spot punctual lights
const uint kSamplesSuns = 1u << 24;       // directional punctual lights
const uint kSamplesEnvironment = 1u << 25;

const uint kWritesBackgrounds = 1u << 26;
const uint kHasGround = 1u << 27;
const uint kWritesAovs = 1u << 28;         // and labels
const uint kHasEmitterPatches = 1u << 29;  // textured emitters, which are sampled piece by piece
const uint kHasDistortion = 1u << 30;
const uint kTracedByDriver = 1u << 31;

const uint kSamplesLights = kSamplesLightTree | kSamplesSuns | kSamplesEnvironment;
const uint kHasGlass = kHasThinGlass | kHasSolids;
const uint kTransmits = kHasDiffuseTransmission | kHasGlass;

// Whether any shadow ray goes straight through glass: those of punctual lights and of the ground
// do.
INTEROP_FUNCTION bool shadowsPassGlass(uint features) {
    return (features & kHasGlass) != 0u && (features & (kHasPunctualLights | kHasGround)) != 0u;
}

INTEROP_END

#endif
