#version 460
#extension GL_GOOGLE_include_directive : require
// The first stage: puts a camera ray into each slot that starts a new path.

#include "kernels/wave.glsl"
#include "path/generate.glsl"

layout(local_size_x = kSlotWorkgroup) in;

void main() {
    Slot slot = slotAt(wave.carried + gl_GlobalInvocationID.x);
    if (slot.index >= wave.job.itemCount) return;
    storeRay(slot, beginPath(pathIdOf(given.pass, newItemOf(slot))), 0u, 0u);
}
