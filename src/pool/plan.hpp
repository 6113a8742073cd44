// The host's side of the work pool: its sizes, limits and budgets. It needs only the standard
// library and pool/job.h, so it fits any Vulkan program. docs/pool.md shows its use.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "pool/job.h"

namespace raypool::pool {

enum class Scheduler : uint32_t {
    Pool = kSchedulerPool,
    Grid = kSchedulerGrid,
    Global = kSchedulerGlobal,
    Manager = kSchedulerManager,
};

inline constexpr std::array<Scheduler, 4> kSchedulers{Scheduler::Pool, Scheduler::Grid,
                                                      Scheduler::Global, Scheduler::Manager};

constexpr std::array<std::string_view, 4> kSchedulerNames{"pool", "grid", "global", "manager"};

constexpr std::string_view nameOf(Scheduler scheduler) {
    return kSchedulerNames.at(static_cast<size_t>(scheduler));
}

// The defaults suit a GPU.
struct Shape {
    Scheduler scheduler = Scheduler::Pool;  // the kernel's specialization constant 0
    uint32_t workgroupSize = 64;            // the kernel's
    uint32_t batchSize = 32;                // items
    uint32_t chunkBatches = 8;
    // Vulkan does not say how many workgroups a GPU holds at once. So launch more than any does,
    // and close the pool to those that start late. A CPU runs a workgroup's subgroups one after
    // another, so there it must stay open.
    uint32_t workgroups = 4096;
    bool closesEarly = true;
    uint32_t maxGridWorkgroups = 65535;  // the device's maxComputeWorkGroupCount[0]
    uint32_t maxBudget = 1u << 30;
    double targetMs = 50;  // for one dispatch; watchdogs allow as little as 640
    // Whether a dispatch's last batches are claimed singly. It pays unless items are very cheap.
    bool tapers = true;

    bool operator==(const Shape&) const = default;
};

// For a software device. A subgroup may have to finish a whole chunk alone, so chunks are small.
inline Shape cpuShape(uint32_t threads) {
    return {.batchSize = 16,
            .chunkBatches = 2,
            .workgroups = 2 * std::clamp(threads, 1u, 1024u),
            .closesEarly = false};
}

// Throws std::invalid_argument, naming the size that is past its limit.
inline void checkShape(const Shape& shape) {
    const auto require = [](bool holds, const char* rule) {
        if (!holds) throw std::invalid_argument(rule);
    };
    require(shape.workgroupSize >= 1 && shape.chunkBatches >= 1 &&
                uint64_t{shape.workgroupSize} + shape.chunkBatches <= kPoolMaxCursor,
            "workgroupSize and chunkBatches must be at least 1, and add up to at most 1023");
    require(shape.batchSize >= 1 && shape.batchSize <= 1u << 20, "batchSize must be 1 to 2^20");
    require(shape.workgroups >= 1 && shape.workgroups <= 65535, "workgroups must be 1 to 65535");
    require(shape.maxGridWorkgroups >= 1, "maxGridWorkgroups must be at least 1");
    require(shape.maxBudget >= 1 && shape.maxBudget <= 1u << 30, "maxBudget must be 1 to 2^30");
    require(shape.targetMs > 0, "targetMs must be above 0");
}

struct Dispatch {
    PoolJob job;
    uint32_t workgroups;
};

// It has no items and touches no memory. Some drivers compile a kernel at its first dispatch, which
// should be of this job and not a timed one.
constexpr PoolJob kEmptyJob{.chunkBatches = 1};

// How many of its job's batches a dispatch did, unless it was a grid's. They are the first ones.
inline uint32_t batchesDone(const PoolJob& job, const PoolCounters& counters) {
    const uint32_t claimed = counters.next >= kPoolClosed ? counters.closedAt : counters.next;
    return std::min(claimed, job.batchCount);
}

// What came of a submit.
struct Outcome {
    bool wasCut = false;  // by the driver's limit on loops
    bool tookItems = false;
    bool spentBudget = false;  // else it ran out of items first
};

// Splits runs of items into dispatches that each take about the target time, and that stay within
// the driver's limit on loops. What it learns in one run serves the next.
//
//     pacer.start(itemCount);
//     while (!pacer.done()) {
//         const Dispatch dispatch = pacer.next(countersAddress);
//         zero the counters, dispatch, wait, and read them back;
//         pacer.report(dispatch, counters, milliseconds);
//     }
class Pacer {
public:
    explicit Pacer(const Shape& shape) : shape_(shape), ceiling_(largestScale()) {
        checkShape(shape);
        scale_ = std::min(scale_, ceiling_);
    }

    const Shape& shape() const { return shape_; }

    // Throws std::invalid_argument past 2^32 - 2^20 items; make several runs of more.
    void start(uint64_t itemCount) {
        if (itemCount > kMaxItems) throw std::invalid_argument("itemCount is past 2^32 - 2^20");
        itemCount_ = static_cast<uint32_t>(itemCount);
        first_ = 0;
    }

    bool done() const { return first_ == itemCount_; }

    Dispatch next(uint64_t countersAddress) const {
        const uint32_t chunk = std::max(shape_.chunkBatches >> halvings_, 1u);
        const uint32_t batchSize =
            std::max(isGrid() ? shape_.workgroupSize >> halvings_
                              : std::min(shape_.batchSize, chunkItems() >> halvings_),
                     1u);
        const auto budget = static_cast<uint32_t>(scale_);
        const uint32_t batchesLeft = (itemCount_ - first_ + batchSize - 1) / batchSize;
        // The last chunk may overhang the last batch, and still must not wrap in the shared word.
        const uint32_t batches =
            std::min(batchesLeft, isGrid() ? budget : kPoolMaxBatches - kPoolMaxCursor);
        return {
            .job = {.countersLow = static_cast<uint32_t>(countersAddress),
                    .countersHigh = static_cast<uint32_t>(countersAddress >> 32),
                    .itemCount = itemCount_,
                    .first = first_,
                    .batchCount = batches,
                    .batchSize = batchSize,
                    .chunkBatches = chunk,
                    .taperBatches = shape_.tapers ? shape_.workgroups * chunk : 0,
                    .budget = budget,
                    .closes = shape_.closesEarly && !isGrid()},
            .workgroups = isGrid() ? batches : std::min(shape_.workgroups, batches),
        };
    }

    // If the driver cut the dispatch short, its items come again in smaller pieces, so doing an
    // item twice must be harmless. Throws std::range_error if one item alone is too long, and
    // std::runtime_error if dispatch after dispatch takes nothing.
    void report(const Dispatch& dispatch, const PoolCounters& counters, double milliseconds) {
        const PoolJob& job = dispatch.job;
        const bool wasCut = counters.cutLanes != 0;
        const uint32_t batches = wasCut     ? 0
                                 : isGrid() ? job.batchCount
                                            : batchesDone(job, counters);
        first_ = static_cast<uint32_t>(
            std::min<uint64_t>(first_ + uint64_t{batches} * job.batchSize, itemCount_));
        learn(job, {wasCut, batches != 0, !done()}, milliseconds);
    }

    // The part of `report` that sizes later dispatches, for a caller who counts the items itself.
    void learn(const PoolJob& job, const Outcome& outcome, double milliseconds) {
        if (outcome.wasCut) return retreat(job);
        stalls_ = outcome.tookItems ? 0 : stalls_ + 1;
        if (stalls_ >= kMaxStalls)
            throw std::runtime_error("the kernel takes no items from the pool");

        if (++sinceCut_ % kDispatchesToRecover == 0) recover();
        // A submit that ran out of items says nothing about how long its budget would last.
        const double growth = std::min(shape_.targetMs / std::max(1e-3, milliseconds), kMaxGrowth);
        if (outcome.spentBudget || growth < 1) scale_ = std::clamp(scale_ * growth, 1.0, ceiling_);
    }

    static constexpr uint32_t kMaxItems = ~0u << 20;

private:
    static constexpr double kMaxGrowth = 4;
    static constexpr uint32_t kDispatchesToRecover = 32;
    static constexpr uint32_t kMaxStalls = 16;

    bool isGrid() const { return shape_.scheduler == Scheduler::Grid; }
    uint32_t chunkItems() const { return shape_.chunkBatches * shape_.batchSize; }
    double largestScale() const { return isGrid() ? shape_.maxGridWorkgroups : shape_.maxBudget; }

    void retreat(const PoolJob& job) {
        sinceCut_ = 0;
        if (!isGrid() && job.budget > 1) {
            scale_ = ceiling_ = std::max(scale_ / kMaxGrowth, 1.0);
        } else if (job.batchSize > 1 || (!isGrid() && job.chunkBatches > 1)) {
            ++halvings_;
        } else {
            throw std::range_error("one item alone is past the driver's limit on loop turns");
        }
    }

    // A few long items should not slow all that follow them.
    void recover() {
        if (halvings_ > 0) {
            --halvings_;
        } else {
            ceiling_ = std::min(2 * ceiling_, largestScale());
        }
    }

    Shape shape_;
    double scale_ = 64;  // a lane's budget, or a grid's workgroups; small until it has been timed
    double ceiling_;
    uint32_t halvings_ = 0;  // of the chunk and then of the batch
    uint32_t sinceCut_ = 0;
    uint32_t stalls_ = 0;
    uint32_t itemCount_ = 0;
    uint32_t first_ = 0;
};

}  // namespace raypool::pool
