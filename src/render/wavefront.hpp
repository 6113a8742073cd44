#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "render/intersector.hpp"
#include "render/kernel_cache.hpp"

namespace raypool::render {

// One dispatch that needs a whole pass's results. A small pass takes it into its own submits, where
// it is empty in all but the last, and so spares itself a trip to the host.
struct Sequel {
    uint32_t workgroups = 0;
    std::function<void(gpu::Commands&, const gpu::Indirect&)> record;
    bool hasRun = false;
};

// Traces a pass in rounds, with a kernel for each stage. Each then has its lanes full and its own
// registers, which is worth keeping the paths in memory if shading is dear.
class Wavefront {
public:
    // `uniforms` is the kernels' uniform buffer, with room for a Wave at kWaveOffset.
    Wavefront(gpu::Queue& queue, KernelCache& cache, const gpu::Buffer& uniforms);

    // At most `mostSlots` paths are then under way at once; by default, as many as suit the device.
    void fit(const KernelKind& kind, std::optional<uint32_t> mostSlots, bool splitsPaths,
             uint32_t bounces);

    // The stages other than intersection.
    struct Kernels {
        KernelCache::Pending shade;
        KernelCache::Pending generate;
        KernelCache::Pending plan;
    };
    // Starts to compile those that are new. The calls below are for the kind that was last used.
    Kernels kernelsFor(const KernelKind& kind) const;
    void use(const KernelKind& kind) { kernels_ = kernelsFor(kind); }
    void finishCompiling() const;
    void recordIdle(gpu::Commands& commands) const;
    const gpu::Kernel& shadingKernel() const { return kernels_.shade.get(); }

    // As for Integrator::trace. If `shadeMs` is set, shading gets submits of its own, whose time is
    // added to it.
    bool trace(const interop::Pass& pass, const Intersector& intersector, pool::Runner& runner,
               pool::RunStats& stats, const std::function<bool()>& keepGoing, double* shadeMs,
               Sequel* sequel);

private:
    enum class Ending { Done, Stopped, Overflowed };

    uint32_t reserveSlots(uint64_t paths);
    Ending traceRounds(const interop::Pass& pass, const Intersector& intersector,
                       pool::Runner& runner, pool::RunStats& stats,
                       const std::function<bool()>& keepGoing, double* shadeMs, Sequel* sequel);

    gpu::Queue& queue_;
    KernelCache& cache_;
    const gpu::Buffer& uniforms_;
    Kernels kernels_;
    gpu::Buffer waveOnHost_;
    std::array<gpu::Buffer, 2> planes_;
    uint32_t slotBytes_ = 0;
    uint32_t mostSlots_ = 0;
    uint32_t usualRounds_ = 0;  // of a pass whose paths all begin at once
    uint32_t room_ = interop::kRoomForNone;
};

}  // namespace raypool::render
