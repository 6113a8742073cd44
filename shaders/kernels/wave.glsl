// What the stages of a wave are given.
#ifndef RAYPOOL_KERNELS_WAVE_GLSL
#define RAYPOOL_KERNELS_WAVE_GLSL

#include "path/ray_slot.glsl"

// A kernel may name more push constants.
#ifndef WAVE_EXTRA_ARGUMENTS
#define WAVE_EXTRA_ARGUMENTS
#endif

// clang-format off
layout(binding = 0, scalar) uniform WaveBlock { layout(offset = kWaveOffset) Wave wave; };
layout(push_constant, scalar) uniform Arguments { WaveArguments given; WAVE_EXTRA_ARGUMENTS };
// clang-format on

Slot slotAt(uint index) {
    return Slot(wave.paths, wave.capacity, index);
}

bool isNew(Slot slot) {
    return slot.index >= wave.carried;
}

uint newItemOf(Slot slot) {
    return wave.firstNewItem + (slot.index - wave.carried);
}

#endif
