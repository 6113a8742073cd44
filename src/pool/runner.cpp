#include "pool/runner.hpp"

#include <fmt/core.h>

#include <cstring>

#include "raypool/error.hpp"

namespace raypool::pool {

void RunStats::add(double submitMs) {
    ++submits;
    deviceMs += submitMs;
    longestSubmitMs = std::max(longestSubmitMs, submitMs);
}

Runner::Runner(gpu::Queue& queue, const Shape& shape)
    : queue_(queue),
      pacer_(shape),
      counters_(queue.device(), sizeof(PoolCounters), "the pool's counters"),
      countersOnHost_(queue.device(), sizeof(PoolCounters), "the pool's counters",
                      gpu::Memory::Host) {}

bool Runner::run(uint64_t itemCount, const Record& record, RunStats& stats,
                 const std::function<bool()>& keepGoing) {
    pacer_.start(itemCount);
    while (!pacer_.done()) {
        const Dispatch dispatch = pacer_.next(counters_.address());
        const double milliseconds = queue_.submit([&](gpu::Commands& commands) {
            commands.clear(counters_);
            commands.barrier();
            record(commands, dispatch);
            commands.barrier();
            commands.copy(counters_, countersOnHost_, {.size = sizeof(PoolCounters)});
        });
        PoolCounters counters{};
        std::memcpy(&counters, countersOnHost_.mapped(), sizeof(counters));
        stats.add(milliseconds);
        stats.cutSubmits += counters.cutLanes != 0;
        try {
            pacer_.report(dispatch, counters, milliseconds);
        } catch (const std::range_error& tooLong) {
            throw Error(ErrorCode::Device,
                        fmt::format("{} cannot do this work: {}; ask for less, such as fewer "
                                    "bounces, or use a GPU or a newer Mesa",
                                    queue_.device().info().name, tooLong.what()));
        }
        if (keepGoing && !keepGoing()) return false;
    }
    return true;
}

}  // namespace raypool::pool
