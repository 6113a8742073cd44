#include "pool/probe.hpp"

#include <thread>

#include "pool/runner.hpp"

namespace raypool::pool {
namespace {

constexpr uint32_t kProbe[] = {
#include "spirv/probe.inc"
};
constexpr uint32_t kProbeNoBallots[] = {
#include "spirv/probe_no_ballots.inc"
};

// Twice the only limit known, and about a millisecond. poolEnd catches any higher one.
constexpr uint32_t kTurnsAsked = 1u << 17;

// A subgroup runs inner loops too, and turns while the lane that keeps its count is idle.
constexpr uint32_t kTurnsPerUnitSpent = 16;

}  // namespace

Findings probe(gpu::Queue& queue) {
    const gpu::Device& device = queue.device();
    const gpu::Kernel kernel(device, codeFor(device, kProbe, kProbeNoBallots));
    const gpu::Buffer results(device, 3 * sizeof(uint32_t), "the probe's findings");
    const struct {
        uint64_t results;
        uint32_t turnsAsked;
    } arguments{results.address(), kTurnsAsked};
    queue.submit([&](gpu::Commands& commands) {
        commands.clear(results);
        commands.barrier();
        commands.dispatch(kernel, 1, arguments);
    });
    const std::vector<uint32_t> found = queue.download<uint32_t>(results);
    return {.lanes = found[0],
            .loopLimit = found[1] < kTurnsAsked ? std::optional(found[1]) : std::nullopt};
}

Shape shapeFor(const gpu::Adapter& adapter, const Findings& findings, Scheduler scheduler) {
    Shape shape = adapter.isSoftware() ? cpuShape(std::thread::hardware_concurrency()) : Shape{};
    shape.scheduler = scheduler;
    shape.maxGridWorkgroups = adapter.limits.maxComputeWorkGroupCount[0];
    shape.batchSize = std::max(shape.batchSize, findings.lanes);
    if (findings.loopLimit)
        shape.maxBudget = std::max(*findings.loopLimit / kTurnsPerUnitSpent, 1u);
    return shape;
}

}  // namespace raypool::pool
