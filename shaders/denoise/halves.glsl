#ifndef RAYPOOL_DENOISE_HALVES_GLSL
#define RAYPOOL_DENOISE_HALVES_GLSL

const float kLargestHalf = 65504.0;

// A tensor's word, with negative values raised to 0 as by the network's ReLU. It rounds by hand,
// since packHalf2x16 may round towards 0, which over 16 layers would darken the picture.
uint packActivations(vec2 values) {
    uvec2 bits = floatBitsToUint(clamp(values, 0.0, kLargestHalf));
    return packHalf2x16(uintBitsToFloat(bits + 0x1000u & 0x7fffe000u));
}

#endif
