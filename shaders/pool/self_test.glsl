// Made-up items, whose results can be had only by taking every step.
#ifndef RAYPOOL_POOL_SELF_TEST_GLSL
#define RAYPOOL_POOL_SELF_TEST_GLSL

#include "pool/self_test.h"
#include "pool/words.glsl"

// clang-format off
layout(buffer_reference, std430, buffer_reference_align = 4) buffer SelfTestTotalsAddress {
    SelfTestTotals totals;
};
// clang-format on

uint scramble(uint word) {
    word = (word ^ word >> 16) * 0x9e3779b1u + 1u;
    word = (word ^ word >> 15) * 0x85ebca6bu;
    return word ^ word >> 16;
}

uint stepsOf(Workload workload, uint item) {
    return workload.leastSteps << findLSB(scramble(item) | 1u << workload.doublings);
}

// The first value is the item. All later ones are odd, so no sum of copies passes for one or none.
uint nextValue(uint value) {
    return scramble(scramble(value) + value) | 1u;
}

#endif
