#include "pool/self_test.hpp"

#include "raypool/error.hpp"

namespace raypool::pool {
namespace {

constexpr uint32_t kSelfTest[] = {
#include "spirv/self_test.inc"
};
constexpr uint32_t kSelfTestNoBallots[] = {
#include "spirv/self_test_no_ballots.inc"
};
constexpr uint32_t kTally[] = {
#include "spirv/tally.inc"
};

constexpr uint32_t kTallyTile = kTallyLanes * kTallyRun;
static_assert(SelfTest::kMaxItems / kTallyTile <= 65535);

struct SelfTestConstants {
    SelfTestArguments selfTest;
    PoolJob job;
};

uint64_t resultBytes(uint32_t mostItems) {
    if (mostItems > SelfTest::kMaxItems) {
        throw Error(ErrorCode::InvalidArgument, "a self-test has at most 2^25 items");
    }
    return mostItems * sizeof(uint32_t);
}

}  // namespace

SelfTest::SelfTest(gpu::Queue& queue, uint32_t mostItems)
    : queue_(queue),
      results_(queue.device(), resultBytes(mostItems), "the items' results"),
      totals_(queue.device(), sizeof(SelfTestTotals), "the items' totals"),
      tallyKernel_(queue.device(), kTally) {
    queue.submit([&](gpu::Commands& commands) {
        commands.clear(results_);
        commands.clear(totals_);
    });
}

void SelfTest::prepare(const SelfTestSetup& setup) {
    const gpu::Device& device = queue_.device();
    runner_.emplace(queue_, setup.shape);
    setup_ = setup;
    const std::vector<uint32_t> constants{static_cast<uint32_t>(setup.shape.scheduler),
                                          setup.shape.workgroupSize, setup.audits};
    const gpu::Spirv code =
        setup.usesBallots ? codeFor(device, kSelfTest, kSelfTestNoBallots) : kSelfTestNoBallots;
    const auto [entry, isNew] =
        kernels_.try_emplace({constants, setup.usesBallots}, device, code, constants);
    kernel_ = &entry->second;
    if (!isNew) return;
    queue_.submit([&](gpu::Commands& commands) {
        commands.dispatch(*kernel_, 1, SelfTestConstants{argumentsFor(0), kEmptyJob});
    });
}

SelfTestArguments SelfTest::argumentsFor(uint32_t itemCount) const {
    if (itemCount * sizeof(uint32_t) > results_.bytes()) {
        throw Error(ErrorCode::InvalidArgument, "the self-test has no room for so many items");
    }
    return {results_.address(), totals_.address(), setup_.workload, itemCount, setup_.sides};
}

RunStats SelfTest::run(uint32_t itemCount, bool countsSteps) {
    if (!runner_) throw Error(ErrorCode::InvalidArgument, "the self-test has not been prepared");
    SelfTestArguments arguments = argumentsFor(itemCount);
    arguments.countsSteps = countsSteps;
    const auto record = [&](gpu::Commands& commands, const Dispatch& dispatch) {
        commands.dispatch(*kernel_, dispatch.workgroups,
                          SelfTestConstants{arguments, dispatch.job});
    };
    RunStats stats;
    runner_->run(itemCount, record, stats);
    return stats;
}

Tally SelfTest::tally(uint32_t itemCount) {
    const SelfTestArguments arguments = argumentsFor(itemCount);
    queue_.submit([&](gpu::Commands& commands) {
        commands.dispatch(tallyKernel_, itemCount / kTallyTile + 1, arguments);
    });
    const SelfTestTotals totals = queue_.download<SelfTestTotals>(totals_)[0];
    queue_.submit([&](gpu::Commands& commands) { commands.clear(totals_); });
    return {.lost = totals.lost,
            .wrong = itemCount - totals.right - totals.lost + totals.strays,
            .lanesPerStep = 1.0 * totals.laneSteps / std::max(totals.subgroupSteps, 1u)};
}

}  // namespace raypool::pool
