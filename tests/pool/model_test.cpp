// Tries every interleaving of a few callers' atomic operations. The protocol under test is
// shaders/pool/batches.glsl itself, compiled as C++ over the atomics below.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>
#include <tuple>
#include <unordered_set>
#include <utility>
#include <vector>

#include "pool/plan.hpp"

namespace raypool::pool::model {
namespace {

enum class Phase : uint { Claiming, Tapering, Draining, Closing, Gone };

// A lane, with the results of the atomics that it has done so far in its present call.
struct Caller {
    Phase phase = Phase::Claiming;
    uint done = 0;
    std::array<uint, 6> results{};

    bool claims() const { return phase == Phase::Claiming || phase == Phase::Tapering; }

    bool operator<(const Caller& other) const {
        return std::tie(phase, done, results) < std::tie(other.phase, other.done, other.results);
    }
};

struct SharedWords {
    uint chunk = 0;
    uint batchesLeft = 0;  // the classic protocol's second word
};

struct State {
    struct {
        PoolCounters counters{};
    } global;
    std::array<SharedWords, 2> workgroups{};
    std::array<Caller, 5> callers{};
    uint handedOut = 0;  // a bit a batch
};

// A step runs a call from its start: earlier atomics give their recorded results, the next one
// really happens, and any after that do nothing but show that the call is not finished.
struct Step {
    State* state;
    SharedWords* words;
    Caller* caller;
    uint reached = 0;
} step;

template <typename Change>
uint atomically(uint& word, Change change) {
    const uint index = step.reached++;
    if (index == step.caller->done)
        step.caller->results.at(index) = std::exchange(word, change(word));
    return index <= step.caller->done ? step.caller->results.at(index) : 0;
}

uint atomicAdd(uint& word, uint value) {
    return atomically(word, [=](uint old) { return old + value; });
}

uint atomicOr(uint& word, uint value) {
    return atomically(word, [=](uint old) { return old | value; });
}

uint atomicExchange(uint& word, uint value) {
    return atomically(word, [=](uint) { return value; });
}

auto& poolAddress(PoolJob /*job*/) {
    return step.state->global;
}

#define poolChunk (step.words->chunk)
#include "pool/batches.glsl"

// Aila and Laine's pool, which is sound only while its callers are one warp in lockstep. Here each
// of its operations is at least atomic.
uint classicTakeBatch(PoolJob job, bool mayClaim) {
    if (atomicOr(step.words->batchesLeft, 0) == 0) {
        if (!mayClaim) return kPoolNone;
        atomicExchange(poolChunk, poolClaim(job, job.chunkBatches));
        atomicExchange(step.words->batchesLeft, job.chunkBatches);
    }
    atomicAdd(step.words->batchesLeft, ~0u);
    return atomicAdd(poolChunk, 1);
}

// A tempting shortcut: a lane with no budget leaves without a last look at the chunk.
uint hastyTakeBatch(PoolJob job, bool mayClaim) {
    return mayClaim ? poolTakeBatch(job, true) : kPoolNone;
}

struct Model {
    uint (*takeBatch)(PoolJob, bool) = poolTakeBatch;
    uint callers = 2;
    uint workgroups = 1;  // caller i is in workgroup i % workgroups
    uint chunkBatches = 2;
    uint batchCount = 5;
    bool budgets = false;  // any caller's may run out between any two calls
    bool closes = false;   // any caller may close the pool as it ends
    uint taperBatches = 0;
    bool tapers = false;  // any caller may near its budget's end between any two calls
};

class Checker {
public:
    explicit Checker(const Model& model)
        : model_(model),
          job_{.batchCount = model.batchCount,
               .chunkBatches = model.chunkBatches,
               .taperBatches = model.taperBatches} {
        State start;
        start.workgroups.fill({.chunk = model.chunkBatches});
        for (uint i = model.callers; i < start.callers.size(); ++i)
            start.callers[i] = {Phase::Gone};
        reach(start);
        while (!pending_.empty() && fault.empty()) {
            const State state = pending_.back();
            pending_.pop_back();
            expand(state);
        }
    }

    std::string fault;
    uint endings = 0;
    uint earlyEndings = 0;  // with batches left for the next dispatch

private:
    void reach(State state) {
        // A workgroup's callers are alike, so their order is no part of the state.
        for (uint i = 0; i < model_.callers; ++i) {
            for (uint j = i; j < model_.callers; j += model_.workgroups) {
                if (state.callers[j] < state.callers[i])
                    std::swap(state.callers[i], state.callers[j]);
            }
        }
        if (seen_.emplace(reinterpret_cast<const char*>(&state), sizeof(state)).second) {
            pending_.push_back(state);
        }
    }

    void expand(const State& state) {
        bool ended = true;
        for (uint i = 0; i < model_.callers; ++i) {
            const Caller& caller = state.callers[i];
            if (caller.phase == Phase::Gone) continue;
            ended = false;
            advance(state, i);
            const auto skipTo = [&](Phase phase) {
                State skipped = state;
                skipped.callers[i] = {phase};
                reach(skipped);
            };
            if (caller.done != 0) continue;
            if (model_.tapers && caller.phase == Phase::Claiming) skipTo(Phase::Tapering);
            if (model_.budgets && caller.claims()) skipTo(Phase::Draining);
            if (caller.phase == Phase::Closing) skipTo(Phase::Gone);
        }
        if (!ended) return;
        const uint done = batchesDone(job_, state.global.counters);
        if (state.handedOut != (1u << done) - 1) fault = "lost";
        ++endings;
        earlyEndings += done < job_.batchCount;
    }

    // As in poolTake, a lane that gets nothing looks once more without claiming, and then ends.
    void advance(State state, uint index) {
        Caller& caller = state.callers[index];
        step = {&state, &state.workgroups[index % model_.workgroups], &caller};
        if (caller.phase == Phase::Closing) {
            poolClose(job_);
            caller = {Phase::Gone};
            return reach(state);
        }
        PoolJob job = job_;
        if (caller.phase == Phase::Tapering) job.taperBatches = job.batchCount;
        const uint batch = model_.takeBatch(job, caller.claims());
        if (step.reached > caller.done + 1) {
            ++caller.done;
        } else if (batch < job_.batchCount) {
            if (state.handedOut >> batch & 1) fault = "repeated";
            state.handedOut |= 1u << batch;
            caller = {caller.phase};
        } else if (caller.claims()) {
            caller = {Phase::Draining};
        } else {
            caller = {model_.closes ? Phase::Closing : Phase::Gone};
        }
        // This is the bound on which checkShape relies.
        const bool hasCursor = model_.takeBatch != classicTakeBatch;
        if (hasCursor && (poolChunk & kPoolMaxCursor) > job_.chunkBatches + model_.callers) {
            fault = "cursor overflow";
        }
        reach(state);
    }

    Model model_;
    PoolJob job_;
    std::unordered_set<std::string> seen_;
    std::vector<State> pending_;
};

void expectSound(const Model& model) {
    SCOPED_TRACE(testing::Message() << model.callers << " callers, chunks of " << model.chunkBatches
                                    << ", " << model.batchCount << " batches");
    const Checker checker(model);
    EXPECT_EQ(checker.fault, "");
    EXPECT_GT(checker.endings, 0);
    EXPECT_EQ(checker.earlyEndings > 0, model.budgets && model.batchCount > 0);
}

TEST(ModelCheck, NoInterleavingLosesOrRepeatsABatch) {
    for (const uint callers : {2u, 3u, 4u}) expectSound({.callers = callers});
    expectSound({.callers = 5, .batchCount = 3});
}

TEST(ModelCheck, NorDoBudgetsAndClosing) {
    for (const uint chunk : {1u, 2u, 3u}) {
        for (const uint batches : {0u, 1u, 4u, 7u}) {
            expectSound({poolTakeBatch, 3, 1, chunk, batches, true, true});
        }
    }
}

TEST(ModelCheck, NorDoesTapering) {
    for (const uint taper : {1u, 4u, 7u})
        expectSound({poolTakeBatch, 3, 1, 2, 7, true, true, taper, true});
}

TEST(ModelCheck, NorDoTwoWorkgroups) {
    expectSound({.callers = 4, .workgroups = 2, .batchCount = 3, .budgets = true, .closes = true});
    expectSound({.callers = 3, .workgroups = 2, .batchCount = 7, .budgets = true, .closes = true});
}

TEST(ModelCheck, TheClassicPoolHoldsOnlyWithOneCallerToAWorkgroup) {
    expectSound({.takeBatch = classicTakeBatch, .callers = 2, .workgroups = 2});
    const std::string fault = Checker({.takeBatch = classicTakeBatch, .callers = 2}).fault;
    EXPECT_TRUE(fault == "lost" || fault == "repeated") << fault;
}

TEST(ModelCheck, LeavingWithoutALastLookStrandsBatches) {
    EXPECT_EQ(Checker({.takeBatch = hastyTakeBatch, .budgets = true}).fault, "lost");
}

}  // namespace
}  // namespace raypool::pool::model
