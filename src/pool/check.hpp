#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "pool/probe.hpp"

namespace raypool::pool {

struct CheckedCase {
    std::string_view name;
    Scheduler scheduler;
    uint64_t items = 0;
    uint64_t lost = 0;
    uint64_t repeated = 0;
    uint64_t submits = 0;
};

struct CheckReport {
    Findings findings;
    bool usesFallback = false;  // the device has no ballots
    std::vector<CheckedCase> cases;
    CheckedCase total{.name = "total"};

    bool passed() const { return total.lost == 0 && total.repeated == 0; }
};

// Runs every scheduler in every awkward configuration, on at least `items` in all, and counts the
// items that were not done exactly once.
CheckReport checkPool(gpu::Queue& queue, uint64_t items);

}  // namespace raypool::pool
