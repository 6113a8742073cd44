#version 460
#extension GL_GOOGLE_include_directive : require
// Reads each of ECHOED_FIELDS from an array of words, and writes the word that it found.

#include "echo.h"

#define DECLARE(Name, Type, field) INTEROP_ARRAY(Name, Type, 4)
ECHOED_FIELDS(DECLARE)

layout(local_size_x = 1) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { UintArray words; PixelNumberArray found; };

uint firstWord(uint value) { return value; }
uint firstWord(uvec2 value) { return value.x; }
uint firstWord(uvec4 value) { return value.x; }
uint firstWord(float value) { return floatBitsToUint(value); }
uint firstWord(vec4 value) { return floatBitsToUint(value.x); }
// clang-format on

void main() {
    uint count = 0u;
#define ECHO(Name, Type, field) found.at[count++] = firstWord(Name(words).at[1].field);
    ECHOED_FIELDS(ECHO)
}
