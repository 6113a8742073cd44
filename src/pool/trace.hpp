#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gpu/adapter.hpp"
#include "pool/plan.hpp"
#include "pool/trace.h"

namespace raypool::pool {

// Who took which batch, and when. It keeps the first kPoolTraceEvents events and counts the rest.
class Trace {
public:
    explicit Trace(const gpu::Adapter& adapter)
        : clocked_(adapter.hasShaderClock && adapter.hasBallots) {}

    // Whether the kernel should be the one compiled with POOL_TRACE_CLOCK.
    bool clocked() const { return clocked_; }
    uint32_t room() const { return kPoolTraceEvents - eventCount_; }

    // `events` are the first of a finished dispatch, and fit the room.
    void add(const PoolJob& job, const PoolTraceHeader& header, std::span<const PoolEvent> events,
             double milliseconds);

    // In the Trace Event Format, which Perfetto opens: a process for each workgroup, a thread for
    // each subgroup, and a slice from each batch to the subgroup's next.
    std::string json() const;

private:
    struct Slice {
        PoolEvent taken;
        uint32_t order;  // among its dispatch's events
        double startUs;
        double endUs;
    };
    struct Submit {
        PoolJob job;
        bool cut;
        double startUs;
        double endUs;
        std::vector<Slice> slices;
    };

    bool clocked_;
    std::vector<Submit> submits_;
    uint32_t eventCount_ = 0;
    uint64_t eventsLeftOut_ = 0;
};

}  // namespace raypool::pool
