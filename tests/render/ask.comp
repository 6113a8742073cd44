#version 460
#extension GL_GOOGLE_include_directive : require

#include "ask.h"
#include "path/path.glsl"
#include "trace/traversal.glsl"

layout(local_size_x = 64) in;
layout(constant_id = 5) const uint kAsked = 0;
// clang-format off
layout(push_constant, scalar) uniform Arguments { AskArguments given; };
// clang-format on

vec4 hitOf(Question question) {
    Traversal walk;
    walk.ray = Ray(question.context, question.given, reachFrom(question.context), false, false,
                   false, 1u, 0.0);
    for (beginTraversal(walk); !isFinished(walk);) {
        beginStep(walk);
        endStep(walk, true);
        if (isPaused(walk)) judgeTriangle(walk, 1u);
    }
    return walk.hit.triangle == kNoTriangle
               ? vec4(0.0)
               : vec4(walk.hit.distance, idInScene(walk.hit), 0.0, 0.0);
}

Bsdf bsdfOf(Question question) {
    const mat3 kAxes = mat3(1.0);
    Surface surface =
        surfaceAt(question.material, pointOn(frame.geometry, 0u, vec2(0.0)),
                  TangentFrame(kAxes[0], kAxes[1], kAxes[2]), kAxes[2], question.context);
    surface.coatNormal = normalize(vec3(0.1, -0.2, 1.0));
    return makeBsdf(surface, question.context, question.eta, vec2(0.5 / float(kLatticePoints)));
}

vec4 answer(Question question, uint number) {
    uvec2 bits = uvec2(hash(number, 1u), hash(hash(number), 2u));
    vec2 u = unitFloats(uvec2(hash(bits.x), hash(bits.y)));
    Receiver receiver = Receiver(question.context, packSnorm4x8(vec4(0.0, 1.0, 0.0, 0.0)));
    float chance;
    if (kAsked == kAskHit) return hitOf(question);
    if (kAsked == kAskBsdfSample)
        return vec4(sampleBsdf(bsdfOf(question), question.given.xy, question.given.z), 0.0);
    if (kAsked == kAskBsdfValue) {
        Scattering scattering = evaluateBsdf(bsdfOf(question), question.given);
        return vec4(scattering.value, scattering.pdf);
    }
    if (kAsked == kAskEnvironmentSample) {
        vec3 direction = environmentDirection(sampleEnvironment(bits, u, chance));
        return vec4(direction, chance);
    }
    if (kAsked == kAskEnvironmentDensity)
        return vec4(vec3(0.0), environmentPdf(environmentPointOf(question.given)));
    if (kAsked == kAskLeaf) {
        uint leaf = chooseLeaf(receiver, bits, chance);
        return vec4(leaf, chance, chanceOfLeaf(receiver, leaf),
                    chanceOfLeaf(receiver, number % frame.lights.leafCount));
    }
    if (kAsked == kAskWarps) return vec4(uniformTriangle(u), filterOffset(u));
    return vec4(sobol(Sampler(7u, number), question.material), 0.0, 0.0);
}

void main() {
    uint number = gl_GlobalInvocationID.x;
    if (number < given.count) given.answers.at[number] = answer(given.questions.at[number], number);
}
