#pragma once

#include <cstdint>
#include <optional>

#include "gpu/queue.hpp"
#include "pool/plan.hpp"

namespace raypool::pool {

// How a device really behaves, which is not always what it reports.
struct Findings {
    uint32_t lanes = 1;                 // that share a ballot; 1 on a device without ballots
    std::optional<uint32_t> loopLimit;  // turns, over all loops, after which the driver ends them
};

Findings probe(gpu::Queue& queue);

// Sizes that suit the queue's device.
Shape shapeFor(const gpu::Adapter& adapter, const Findings& findings, Scheduler scheduler);

}  // namespace raypool::pool
