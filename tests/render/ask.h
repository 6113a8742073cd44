// Questions that a test puts to the shaders' own functions.
#ifndef RAYPOOL_TESTS_ASK_H
#define RAYPOOL_TESTS_ASK_H

#include "interop/types.h"

INTEROP_BEGIN

// Each is `given` and `context` to the answer.
const uint kAskHit = 0;                 // direction, origin: distance, id; distance 0 for a miss
const uint kAskBsdfSample = 1;          // three random numbers, to the viewer: direction
const uint kAskBsdfValue = 2;           // direction, to the viewer: value, density
const uint kAskEnvironmentSample = 3;   // none: direction, density
const uint kAskEnvironmentDensity = 4;  // direction: nothing, density
const uint kAskLeaf = 5;  // none, position: leaf, its chance as drawn and as looked up, and
// the chance of the leaf that has the question's number
const uint kAskWarps = 6;  // none: a point of the triangle, and one of the pixel filter
const uint kAskSobol = 7;  // none: the point of the question's number, in pair `material`

struct Question {
    vec3 given;
    uint material;
    vec3 context;
    float eta;
};

INTEROP_ARRAY(QuestionArray, Question, 16)
INTEROP_WRITABLE_ARRAY(AnswerArray, vec4, 16)

struct AskArguments {
    QuestionArray questions;
    AnswerArray answers;
    uint count;
    uint padding;
};

INTEROP_END

#endif
