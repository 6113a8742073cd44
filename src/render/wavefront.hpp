#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "gpu/queue.hpp"
#include "interop/wave.h"
#include "pool/runner.hpp"

namespace raypool::render {

// Traces a pass in rounds, with one kernel for rays and another for shading. Each then has its
// lanes full and its own registers, which is worth keeping the paths in memory if shading is dear.
class Wavefront {
public:
    struct Kernels {
        const gpu::Kernel& plan;
        const gpu::Kernel& trace;
        const gpu::Kernel& shade;
    };

    // `uniforms` is the kernels' uniform buffer, with room for a Wave at kWaveOffset.
    Wavefront(gpu::Queue& queue, const gpu::Buffer& uniforms);

    // For kernels with these features and this overlay. At most `mostSlots` paths are then under
    // way at once; by default, as many as suit the device.
    void fit(uint32_t features, uint32_t overlay, std::optional<uint32_t> mostSlots);

    // As for TraceKernel::trace. If `shadeMs` is set, shading gets submits of its own, whose time
    // is added to it.
    bool trace(const interop::Pass& pass, const Kernels& kernels, pool::Runner& runner,
               pool::RunStats& stats, const std::function<bool()>& keepGoing, double* shadeMs);

private:
    uint32_t reserveSlots(uint32_t paths);

    gpu::Queue& queue_;
    const gpu::Buffer& uniforms_;
    gpu::Buffer waveOnHost_;
    std::array<gpu::Buffer, 2> planes_;
    uint32_t slotBytes_ = 0;
    uint32_t mostSlots_ = 0;
};

}  // namespace raypool::render
