#pragma once

#include <functional>
#include <optional>

#include "gpu/queue.hpp"
#include "interop/frame.h"
#include "pool/runner.hpp"
#include "render/kernel_cache.hpp"

namespace raypool::render {

// Learns where one view's light comes from, by tracing a picture of its own and recording the
// paths. Each such flight is guided by those before. docs/guiding.md explains the method.
class Pilot {
public:
    // What a flight needs only while it lasts, so that many pilots can share it.
    struct Scratch {
        gpu::Buffer records;
        gpu::Buffer counts;
    };

    // Traces 2^sampleBits samples of each pixel of the frame's one view, from `firstSample` on.
    // Returns the address of their results, or nothing if it was stopped.
    using Trace = std::function<std::optional<uint64_t>(const interop::Frame& frame,
                                                        uint32_t firstSample, uint32_t sampleBits)>;

    static KernelCache::Pending startCompiling(KernelCache& cache);

    // `frame` has the one view, and the pilot's picture of it has about `tiles` tiles. Its own
    // submits are added to `stats`.
    Pilot(gpu::Queue& queue, KernelCache& cache, pool::RunStats& stats, const interop::Frame& frame,
          uint32_t tiles);

    // Goes on until it has made so many flights in all. Returns false if `trace` was stopped.
    bool fly(uint32_t flights, Scratch& scratch, const Trace& trace);

    // It points into this pilot's memory.
    interop::Guiding guiding() const;

private:
    uint32_t tileCount() const { return given_.guiding.tiles.x * given_.guiding.tiles.y; }
    uint32_t recordCount() const { return given_.recordedPaths * interop::kRecordedVertices; }
    uint32_t cellCount() const {
        return static_cast<uint32_t>(cells_.bytes() / sizeof(interop::GuidingCell));
    }
    void clear(const gpu::Buffer& buffer);
    void runStep(uint32_t step, uint32_t count);

    bool weighTiles();
    void openCells(const gpu::Buffer& counts);
    void fit();

    gpu::Queue& queue_;
    pool::RunStats& stats_;
    KernelCache::Pending kernel_;
    interop::Frame frame_;
    interop::LearnArguments given_{};
    gpu::Buffer grid_;
    gpu::Buffer cells_;
    gpu::Buffer worths_;
    gpu::Buffer tiles_;
    gpu::Buffer sums_;  // empty until a flight has found light
    uint32_t flights_ = 0;
};

}  // namespace raypool::render
