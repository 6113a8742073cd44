#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "pool/runner.hpp"
#include "pool/self_test.h"

namespace raypool::pool {

struct SelfTestSetup {
    Shape shape;
    Workload workload{.leastSteps = 1};
    bool audits = false;      // a repeated item then counts as wrong, even after a cut dispatch
    uint32_t sides = 1;       // into which an audit splits each subgroup
    bool usesBallots = true;  // where the device has them
};

struct Tally {
    uint32_t lost = 0;
    uint32_t wrong = 0;       // repeated, miscalculated, or no item at all
    double lanesPerStep = 0;  // that a subgroup had at work, if steps were counted
};

// Runs made-up items through the pool, and checks their results on the device.
class SelfTest {
public:
    static constexpr uint32_t kMaxItems = 1u << 25;

    // No run may have more than `mostItems`.
    SelfTest(gpu::Queue& queue, uint32_t mostItems);

    void prepare(const SelfTestSetup& setup);
    RunStats run(uint32_t itemCount, bool countsSteps = false);

    // Judges all that has run since the last tally as one run of `itemCount`.
    Tally tally(uint32_t itemCount);

private:
    SelfTestArguments argumentsFor(uint32_t itemCount) const;

    gpu::Queue& queue_;
    gpu::Buffer results_;
    gpu::Buffer totals_;
    gpu::Kernel tallyKernel_;
    std::map<std::pair<std::vector<uint32_t>, bool>, gpu::Kernel> kernels_;
    const gpu::Kernel* kernel_ = nullptr;
    SelfTestSetup setup_;
    std::optional<Runner> runner_;
};

}  // namespace raypool::pool
