// What is done to a shader between glslang and the driver, because GLSL cannot say it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace raypool::gpu {

// Decorates each Fma with NoContraction, which glslang leaves out even under `precise`. Without it
// a driver may fuse in one place and not in another, and rays could slip between two triangles.
std::vector<uint32_t> withInvariantFma(std::span<const uint32_t> code);

// Reads and writes vectors at buffer addresses as 64-bit words, and so needs shaderInt64. The
// results are the same. Mesa 22's lavapipe moves each component in a loop over the lanes, and
// spends most of its time there.
std::vector<uint32_t> withWideAccesses(std::span<const uint32_t> code);

}  // namespace raypool::gpu
