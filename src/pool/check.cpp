#include "pool/check.hpp"

#include "pool/self_test.hpp"

namespace raypool::pool {
namespace {

// A prime, so that the last subgroup is partial at every lane count.
constexpr uint32_t kRaggedSize = 101;
constexpr uint32_t kLargestFixedTotal = 7919;

struct Configuration {
    std::string_view name;
    void (*adjust)(SelfTestSetup&);
    std::vector<uint32_t> totals;  // empty for a share of the items asked for
};

void useGroupsOf32(SelfTestSetup& setup) {
    setup.shape.workgroupSize = 32;
}

void makeRagged(SelfTestSetup& setup) {
    setup.shape.workgroupSize = kRaggedSize;
    setup.shape.batchSize = 37;
    setup.shape.chunkBatches = 3;
}

void split(SelfTestSetup& setup) {
    makeRagged(setup);
    setup.sides = 3;
}

void exhaust(SelfTestSetup& setup) {
    makeRagged(setup);
    setup.shape.maxBudget = 1;
    setup.shape.maxGridWorkgroups = setup.shape.workgroups;
}

void exhaustAlone(SelfTestSetup& setup) {
    setup.shape.workgroups = 1;
    exhaust(setup);
}

void splitAndClose(SelfTestSetup& setup) {
    split(setup);
    setup.shape.maxBudget = 40;
    setup.shape.closesEarly = true;
}

// The most races for the shared word: it is refilled at every other item.
void contend(SelfTestSetup& setup) {
    makeRagged(setup);
    setup.shape.batchSize = 1;
    setup.shape.chunkBatches = 2;
}

// Every lane draws tickets, so the cursor can reach its last value.
void fillCursor(SelfTestSetup& setup) {
    contend(setup);
    setup.shape.chunkBatches = kPoolMaxCursor - kRaggedSize;
    setup.usesBallots = false;
}

void dropBallots(SelfTestSetup& setup) {
    makeRagged(setup);
    setup.usesBallots = false;
}

std::vector<Configuration> configurations() {
    return {
        {"704 items in workgroups of 32", useGroupsOf32, {704}},
        {"totals of 0, 1 and primes", useGroupsOf32, {0, 1, 2, 31, 97, 1031, kLargestFixedTotal}},
        {"one exhausted workgroup", exhaustAlone, {kLargestFixedTotal}},
        {"the device's own sizes", [](SelfTestSetup& setup) { setup.shape.tapers = true; }},
        {"ragged workgroups", makeRagged},
        {"split subgroups", split},
        {"exhausted budgets", exhaust},
        {"split, exhausted and closed", splitAndClose},
        {"batches of one item", contend},
        {"no ballots", dropBallots},
        {"no ballots, largest chunk", fillCursor},
    };
}

std::vector<uint32_t> runsOf(uint64_t items) {
    std::vector<uint32_t> runs(items / SelfTest::kMaxItems, SelfTest::kMaxItems);
    runs.push_back(items % SelfTest::kMaxItems);
    return runs;
}

}  // namespace

CheckReport checkPool(gpu::Queue& queue, uint64_t items) {
    const gpu::Adapter& adapter = queue.device().adapter();
    CheckReport report{.findings = probe(queue), .usesFallback = !adapter.hasBallots};
    const std::vector<Configuration> all = configurations();
    const uint64_t sharers =
        kSchedulers.size() * std::ranges::count_if(all, [](auto& c) { return c.totals.empty(); });
    const std::vector<uint32_t> share = runsOf(items / sharers + 1);
    SelfTest selfTest(queue, std::max(share[0], kLargestFixedTotal));

    for (const Configuration& configuration : all) {
        for (const Scheduler scheduler : kSchedulers) {
            // Uneven items make lanes ask at different times.
            SelfTestSetup setup{.shape = shapeFor(adapter, report.findings, scheduler),
                                .workload = {.leastSteps = 1, .doublings = 3},
                                .audits = true};
            setup.shape.tapers = false;  // or a small total would never come in chunks
            configuration.adjust(setup);
            selfTest.prepare(setup);
            CheckedCase& found =
                report.cases.emplace_back(CheckedCase{configuration.name, scheduler});
            for (const uint32_t total :
                 configuration.totals.empty() ? share : configuration.totals) {
                const RunStats stats = selfTest.run(total);
                const Tally tally = selfTest.tally(total);
                for (CheckedCase* sum : {&found, &report.total}) {
                    sum->items += total;
                    sum->lost += tally.lost;
                    sum->repeated += tally.wrong;
                    sum->submits += stats.submits;
                }
            }
        }
    }
    return report;
}

}  // namespace raypool::pool
