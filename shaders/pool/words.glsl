#ifndef RAYPOOL_POOL_WORDS_GLSL
#define RAYPOOL_POOL_WORDS_GLSL

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

// An array, made from its address and read as `PoolWords(pointer).at[i]`.
// clang-format off
layout(buffer_reference, std430, buffer_reference_align = 4) buffer PoolWords { uint at[]; };
    // clang-format on

#endif
