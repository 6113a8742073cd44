// A late field of each shared struct. If the second element's is where C++ has it, the two
// languages agree on the struct's size and on all that comes before the field.
#ifndef RAYPOOL_TESTS_ECHO_H
#define RAYPOOL_TESTS_ECHO_H

#include "interop/deform.h"
#include "interop/film.h"
#include "interop/frame.h"

// clang-format off
#define ECHOED_FIELDS(FIELD) \
    FIELD(Echo0, WideNode, planesZ) \
    FIELD(Echo1, Triangle, slack) \
    FIELD(Echo2, Instance, geometry.attributes) \
    FIELD(Echo3, Texture, texels) \
    FIELD(Echo4, Material, emissionTexture) \
    FIELD(Echo5, Layers, thickestFilmNm) \
    FIELD(Echo6, CumulativeSlot, probability) \
    FIELD(Echo7, PunctualLight, coneOffset) \
    FIELD(Echo8, LightNode, middle) \
    FIELD(Echo9, Frame, lights.sunCount) \
    FIELD(Echo10, Frame, environment.rotationTurns) \
    FIELD(Echo11, Frame, views.size) \
    FIELD(Echo12, Frame, transport.transparent) \
    FIELD(Echo13, PathResult, rays) \
    FIELD(Echo14, Background, unshadowed) \
    FIELD(Echo15, AovSample, guideNormal) \
    FIELD(Echo16, FilmPixel, samples) \
    FIELD(Echo17, PixelErrors, progress) \
    FIELD(Echo18, FilmTotals, nonfiniteSamples) \
    FIELD(Echo19, AccumulateArguments, pass.findsLabels) \
    FIELD(Echo20, AccumulateArguments, brightest) \
    FIELD(Echo21, ResolveArguments, view) \
    FIELD(Echo22, SelectArguments, firstOfView) \
    FIELD(Echo23, DeviationArguments, least) \
    FIELD(Echo24, Part, object) \
    FIELD(Echo25, View, seed) \
    FIELD(Echo26, MorphTerm, target) \
    FIELD(Echo27, Deformation, jointSets) \
    FIELD(Echo28, AovPixel, normal) \
    FIELD(Echo29, Frame, mirrors.count) \
    FIELD(Echo30, Frame, guidings.recordedPaths) \
    FIELD(Echo31, GuidingCell, mean) \
    FIELD(Echo32, VertexRecord, lit) \
    FIELD(Echo33, TileSums, demand) \
    FIELD(Echo34, LearnArguments, count)
// clang-format on

#endif
