// CTest runs these at each of lavapipe's vector widths.
#include <gmock/gmock.h>

#include <cstdlib>
#include <numeric>
#include <string>

#include "core/scratch.hpp"
#include "pool/check.hpp"
#include "pool/self_test.hpp"
#include "pool/shared_queue.hpp"

namespace raypool::pool {
namespace {

using test::sharedQueue;

constexpr uint32_t kAppend[] = {
#include "spirv/append.inc"
};
constexpr uint32_t kAppendNoBallots[] = {
#include "spirv/append_no_ballots.inc"
};

Shape deviceShape(Scheduler scheduler) {
    static const Findings findings = probe(sharedQueue());
    return shapeFor(sharedQueue().device().adapter(), findings, scheduler);
}

TEST(AnyLanes, EveryItemIsDoneExactlyOnce) {
    const CheckReport report = checkPool(sharedQueue(), 200'000);
    EXPECT_GE(report.total.items, 200'000);
    for (const CheckedCase& c : report.cases) {
        SCOPED_TRACE(testing::Message() << c.name << ", " << nameOf(c.scheduler));
        EXPECT_EQ(c.lost, 0);
        EXPECT_EQ(c.repeated, 0);
        if (c.name == "one exhausted workgroup") {
            EXPECT_GT(c.submits, 1) << "no budget ran out";
        }
    }
    // At 1024 bits lavapipe reports 32 lanes, and runs 16.
    const char* const bits = std::getenv("LP_NATIVE_VECTOR_WIDTH");
    if (bits != nullptr && sharedQueue().device().adapter().isSoftware()) {
        EXPECT_EQ(report.findings.lanes, std::min(std::stoi(bits) / 32, 16));
    }
}

struct Appended {
    uint64_t counted;
    uint32_t size;
    bool overflowed;
    std::vector<uint32_t> slots;  // sorted
};

constexpr uint32_t kAppendGroups = 30;
constexpr uint32_t kChosen = 101 * kAppendGroups / 3 * 2;
constexpr uint64_t kNearCarry = 0xffff'ff00;

Appended append(const gpu::Kernel& kernel, uint32_t capacity, bool staysApart) {
    gpu::Queue& queue = sharedQueue();
    std::vector<uint32_t> words(3 + capacity + 1);
    words[0] = capacity;
    const gpu::Buffer list = queue.upload(words, "a queue");
    const gpu::Buffer counter = queue.upload(std::vector{kNearCarry}, "a counter");
    const std::array<uint64_t, 3> arguments{counter.address(), list.address(), staysApart};
    queue.submit([&](gpu::Commands& c) { c.dispatch(kernel, kAppendGroups, arguments); });
    words = queue.download<uint32_t>(list);
    EXPECT_EQ(words.back(), 0) << "written past the capacity";
    Appended found{queue.download<uint64_t>(counter)[0] - kNearCarry, words[1], words[2] != 0};
    found.slots.assign(&words[3], &words[3 + std::min(capacity, found.size)]);
    std::ranges::sort(found.slots);
    return found;
}

TEST(AnyLanes, AggregatedAtomicsAreExactAndReportOverflow) {
    std::vector<uint32_t> chosen(101 * kAppendGroups);
    std::iota(chosen.begin(), chosen.end(), 0);
    std::erase_if(chosen, [](uint32_t number) { return number % 3 == 0; });
    for (const gpu::Spirv code : {gpu::Spirv(kAppend), gpu::Spirv(kAppendNoBallots)}) {
        const gpu::Kernel kernel(sharedQueue().device(), code);
        const Appended full = append(kernel, kChosen, false);
        EXPECT_EQ(full.counted, kChosen);
        EXPECT_FALSE(full.overflowed);
        EXPECT_EQ(full.slots, chosen);

        const Appended over = append(kernel, kChosen - 1, false);
        EXPECT_TRUE(over.overflowed);
        EXPECT_EQ(over.size, kChosen);
        EXPECT_TRUE(std::ranges::includes(chosen, over.slots));

        Appended apart = append(kernel, 2 * kChosen, true);
        EXPECT_EQ(std::erase(apart.slots, kPoolNone) > 0, code.data() == kAppend);
        EXPECT_EQ(apart.slots, chosen);
    }
}

TEST(SelfTest, TheTallyFindsLostAndRepeatedItems) {
    SelfTest selfTest(sharedQueue(), 2000);
    selfTest.prepare({.shape = deviceShape(Scheduler::Pool), .audits = true});
    selfTest.run(1500);
    selfTest.run(7);
    const Tally tally = selfTest.tally(2000);
    EXPECT_EQ(tally.lost, 500);
    EXPECT_EQ(tally.wrong, 7);
    EXPECT_THAT([&] { selfTest.run(2001); },
                test::isRefused(ErrorCode::InvalidArgument, "no room"));
    EXPECT_THAT([&] { selfTest.prepare({.shape = {.chunkBatches = 1000}}); },
                test::isRefused(ErrorCode::InvalidArgument, "chunkBatches"));
}

TEST(SelfTest, ThePoolKeepsMoreLanesBusyThanAGrid) {
    SelfTest selfTest(sharedQueue(), 1 << 14);
    const auto lanesAtWork = [&](Scheduler scheduler) {
        SelfTestSetup setup{deviceShape(scheduler), {.leastSteps = 4, .doublings = 6}};
        // A GPU has more lanes than there are items, and then no lane would take a second.
        setup.shape.workgroups = 2;
        selfTest.prepare(setup);
        selfTest.run(1 << 14, true);
        return selfTest.tally(1 << 14).lanesPerStep;
    };
    EXPECT_GT(lanesAtWork(Scheduler::Pool), 1.3 * lanesAtWork(Scheduler::Grid));
}

TEST(LoopLimit, WorkThatTheDriverCutsShortIsDoneAgain) {
    const bool limited = probe(sharedQueue()).loopLimit.has_value();
    SelfTest selfTest(sharedQueue(), 512);
    for (const Scheduler scheduler : {Scheduler::Pool, Scheduler::Global, Scheduler::Manager}) {
        SCOPED_TRACE(nameOf(scheduler));
        // One subgroup cannot finish a batch of these within 65,535 turns.
        SelfTestSetup setup{deviceShape(scheduler), {.leastSteps = 4000}};
        setup.shape.batchSize = 512;
        selfTest.prepare(setup);
        EXPECT_EQ(selfTest.run(512).cutSubmits > 0, limited);
        const Tally tally = selfTest.tally(512);
        EXPECT_EQ(tally.lost + tally.wrong, 0);
    }
}

TEST(LoopLimit, AnItemThatCannotFitIsAnErrorAndNeverAWrongResult) {
    const bool limited = probe(sharedQueue()).loopLimit.has_value();
    SelfTest selfTest(sharedQueue(), 1);
    for (const Scheduler scheduler : kSchedulers) {
        selfTest.prepare({deviceShape(scheduler), {.leastSteps = 70'000}});
        if (limited) {
            EXPECT_THAT([&] { selfTest.run(1); }, test::isRefused(ErrorCode::Device, "loop turns"));
        } else {
            selfTest.run(1);
            const Tally tally = selfTest.tally(1);
            EXPECT_EQ(tally.lost + tally.wrong, 0);
        }
    }
}

}  // namespace
}  // namespace raypool::pool
