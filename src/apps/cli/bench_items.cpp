#include <array>

#include "apps/cli/bench.hpp"
#include "pool/self_test.hpp"
#include "render/compute_intersector.hpp"

namespace raypool::cli {
namespace {

struct ItemKind {
    const char* name;
    pool::Workload workload;
    bool isCheap;
};

// The last two have the same mean.
constexpr std::array<ItemKind, 3> kItemKinds{{
    {"cheap", {.leastSteps = 1}, true},
    {"even", {.leastSteps = 64}, false},
    {"heavy-tailed", {.leastSteps = 16, .doublings = 6}, false},
}};

constexpr uint32_t kSoftwareItems = 1u << 17;

void measure(pool::SelfTest& selfTest, uint32_t items, uint32_t runs, uint32_t lanes,
             BenchRow& row) {
    // The first run teaches the pacer, and counts steps, which takes atomics of its own.
    for (uint32_t run = 0; run <= runs; ++run) {
        const pool::RunStats stats = selfTest.run(items, run == 0);
        const pool::Tally tally = selfTest.tally(items);
        row.correct = row.correct && tally.lost == 0 && tally.wrong == 0;
        if (run == 0) {
            row.lanesBusy = tally.lanesPerStep / lanes;
        } else {
            row.addRun(stats.deviceMs, stats.submits);
        }
    }
}

}  // namespace

std::vector<BenchRow> benchItems(const gpu::Device& device, const BenchOptions& options) {
    const uint32_t items = options.items.value_or(
        device.adapter().isSoftware() ? kSoftwareItems : pool::SelfTest::kMaxItems);
    if (items == 0) return {};
    gpu::Queue queue(device);
    const pool::Findings findings = pool::probe(queue);
    pool::SelfTest selfTest(queue, items);

    std::vector<BenchRow> rows;
    for (const ItemKind& kind : kItemKinds) {
        for (const Scheduler scheduler : options.schedulers) {
            pool::Shape shape =
                pool::shapeFor(device.adapter(), findings, render::poolScheduler(scheduler));
            if (kind.isCheap) {  // only large chunks hide the global atomic
                shape.chunkBatches = 32;
                shape.tapers = false;
            }
            options.adjust(shape);
            selfTest.prepare({shape, kind.workload});
            rows.push_back({kind.name, shape, items});
            measure(selfTest, items, options.runs, std::min(findings.lanes, shape.workgroupSize),
                    rows.back());
        }
    }
    return rows;
}

}  // namespace raypool::cli
