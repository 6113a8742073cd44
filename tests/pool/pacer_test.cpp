#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <vector>

#include "pool/plan.hpp"

namespace raypool::pool {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Each unit of a lane's budget does one batch a workgroup, and time passes only with items.
struct FakeDevice {
    double msPerItem = 1e-4;
    std::function<bool(const PoolJob&)> cuts = [](const PoolJob&) { return false; };

    uint64_t itemsDone = 0;
    std::vector<double> times;
    PoolJob lastJob{};

    void run(Pacer& pacer, uint64_t items) {
        itemsDone = 0;
        times.clear();
        for (pacer.start(items); !pacer.done();) {
            const Dispatch dispatch = pacer.next(0);
            const PoolJob& job = lastJob = dispatch.job;
            const bool grid = pacer.shape().scheduler == Scheduler::Grid;
            ASSERT_EQ(job.first, itemsDone) << "a gap or an overlap";
            ASSERT_LE(dispatch.workgroups, 65535);
            ASSERT_LE(job.batchCount + job.chunkBatches, kPoolMaxBatches);
            const auto batches = static_cast<uint32_t>(std::min<uint64_t>(
                job.batchCount, uint64_t{dispatch.workgroups} * (grid ? 1 : job.budget)));
            const uint64_t count = std::min(uint64_t{batches} * job.batchSize, items - itemsDone);
            times.push_back(static_cast<double>(count) * msPerItem);
            // Claims go on after the pool has closed.
            const PoolCounters counters{kPoolClosed | (batches + 99), batches, cuts(job)};
            if (counters.cutLanes == 0) itemsDone += count;
            pacer.report(dispatch, counters, times.back());
        }
        EXPECT_EQ(itemsDone, items);
    }
};

// The target, and one unit of budget more, since budgets are whole: 4 workgroups' batches of 32.
constexpr double kLongestMs = 50 + 4 * 32 * 1e-4;

TEST(Pacer, StartsSmallAndSettlesOnTheTargetTime) {
    for (const Scheduler scheduler : kSchedulers) {
        Pacer pacer({.scheduler = scheduler, .workgroups = 4});
        FakeDevice device;
        device.run(pacer, 10'000'019);
        EXPECT_LT(device.times[0], 1);
        EXPECT_LE(std::ranges::max(device.times), kLongestMs);
        EXPECT_NEAR(device.times.at(5), 50, 0.1);
    }
}

TEST(Pacer, KeepsWhatItLearnedAndFollowsASlowerDeviceAtOnce) {
    Pacer pacer({.workgroups = 4});
    FakeDevice device;
    device.run(pacer, 10'000'000);
    device.msPerItem *= 10;
    device.run(pacer, 10'000'000);
    EXPECT_NEAR(device.times.at(0), 500, 1);
    EXPECT_NEAR(device.times.at(1), 50, 0.2);
}

TEST(Pacer, ShortRunsDoNotInflateTheBudget) {
    Pacer pacer({.workgroups = 4});
    FakeDevice device;
    for (int i = 0; i < 100; ++i) device.run(pacer, 10);
    device.run(pacer, 10'000'000);
    EXPECT_LE(std::ranges::max(device.times), kLongestMs);
}

TEST(Pacer, SplitsTheLargestRunIntoDispatchesThatCannotWrap) {
    for (const Scheduler scheduler : kSchedulers) {
        for (const uint32_t batchSize : {1u, 37u, 1u << 20}) {
            // A stopped clock, or a broken one, lets the budget grow without end.
            for (const double msPerItem : {0.0, std::nan("")}) {
                Pacer pacer({.scheduler = scheduler, .batchSize = batchSize, .chunkBatches = 959});
                FakeDevice{msPerItem}.run(pacer, Pacer::kMaxItems);
            }
        }
    }
}

TEST(Pacer, RedoesCutWorkInSmallerPiecesAndThenRecovers) {
    Pacer pacer({.workgroups = 4});
    FakeDevice device;
    device.cuts = [](const PoolJob& job) {
        return job.first < 100 && (job.budget > 1 || job.batchSize * job.chunkBatches > 2);
    };
    device.run(pacer, 10'000'000);
    EXPECT_EQ(device.lastJob.batchSize, pacer.shape().batchSize);
    EXPECT_EQ(device.lastJob.chunkBatches, pacer.shape().chunkBatches);
    EXPECT_GT(device.lastJob.budget, 64);
}

TEST(Pacer, GivesUpOnlyWhenOneItemAloneIsCut) {
    for (const Scheduler scheduler : kSchedulers) {
        Pacer pacer({.scheduler = scheduler});
        FakeDevice device{.cuts = [](const PoolJob&) { return true; }};
        EXPECT_THROW(device.run(pacer, 1000), std::range_error);
        EXPECT_EQ(device.lastJob.batchSize, 1);
    }
}

TEST(Pacer, DoesNotWaitForEverOnAKernelThatTakesNothing) {
    Pacer pacer({});
    pacer.start(1);
    const auto dispatchOften = [&] {
        for (int i = 0; i < 100; ++i) pacer.report(pacer.next(0), {}, 1);
    };
    EXPECT_THAT(dispatchOften, ThrowsMessage<std::runtime_error>(HasSubstr("takes no items")));
}

TEST(Pacer, RefusesSizesPastItsLimitsByName) {
    const auto expectRefused = [](const Shape& shape, uint64_t items, const char* name) {
        EXPECT_THAT([&] { Pacer(shape).start(items); },
                    ThrowsMessage<std::invalid_argument>(HasSubstr(name)));
    };
    expectRefused({}, uint64_t{Pacer::kMaxItems} + 1, "itemCount");
    expectRefused({}, uint64_t{1} << 32, "itemCount");
    expectRefused({.chunkBatches = 960}, 1, "chunkBatches");
    expectRefused({.workgroupSize = ~0u}, 1, "workgroupSize");
    expectRefused({.batchSize = 0}, 1, "batchSize");
    expectRefused({.batchSize = (1 << 20) + 1}, 1, "batchSize");
    expectRefused({.workgroups = 65536}, 1, "workgroups");
    expectRefused({.maxBudget = 0}, 1, "maxBudget");
    expectRefused({.targetMs = std::nan("")}, 1, "targetMs");
}

}  // namespace
}  // namespace raypool::pool
