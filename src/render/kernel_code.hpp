#pragma once

#include "gpu/kernel.hpp"
#include "pool/trace.hpp"

namespace raypool::render {

// The builds of the tracing kernels that suit a device. `timed` asks for kOverlayTime's, which
// needs a shader clock and ballots.
gpu::Spirv tracePathsCode(const gpu::Device& device, bool timed, const pool::Trace* trace);
gpu::Spirv traceRaysCode(const gpu::Device& device, bool timed);
gpu::Spirv shadeHitsCode();
gpu::Spirv planWaveCode();

}  // namespace raypool::render
