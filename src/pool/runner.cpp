#include "pool/runner.hpp"

#include <fmt/core.h>

#include <cstring>

#include "raypool/error.hpp"

namespace raypool::pool {
namespace {

constexpr uint64_t kTraceBytes = sizeof(PoolTraceHeader) + kPoolTraceEvents * sizeof(PoolEvent);

// The pacer depends on nothing, not even on Error.
template <typename Call>
auto withArgumentErrors(Call call) try {
    return call();
} catch (const std::invalid_argument& limit) {
    throw Error(ErrorCode::InvalidArgument, fmt::format("the work pool's {}", limit.what()));
}

template <typename Call>
void withDeviceErrors(const gpu::Device& device, Call call) try {
    call();
} catch (const std::range_error& tooLong) {
    throw Error(ErrorCode::Device, fmt::format("{} cannot do this work: {}; ask for less, such as "
                                               "fewer bounces, or use a GPU or a newer Mesa",
                                               device.info().name, tooLong.what()));
} catch (const std::runtime_error& stall) {
    throw Error(ErrorCode::Device, fmt::format("{} failed: {}", device.info().name, stall.what()));
}

}  // namespace

void RunStats::add(double submitMs) {
    ++submits;
    deviceMs += submitMs;
    longestSubmitMs = std::max(longestSubmitMs, submitMs);
}

Runner::Runner(gpu::Queue& queue, const Shape& shape, Trace* trace)
    : queue_(queue),
      pacer_(withArgumentErrors([&] { return Pacer(shape); })),
      trace_(trace),
      counters_(queue.device(), trace ? kTraceBytes : sizeof(PoolCounters), "the pool's counters"),
      countersOnHost_(queue.device(), sizeof(PoolCounters), "the pool's counters",
                      gpu::Memory::Host) {}

void Runner::addToTrace(const PoolJob& job, double milliseconds) {
    PoolTraceHeader header{};
    queue_.read(counters_, 0, std::as_writable_bytes(std::span(&header, 1)));
    std::vector<PoolEvent> events(std::min(header.eventCount, trace_->room()));
    queue_.read(counters_, sizeof(header), std::as_writable_bytes(std::span(events)));
    trace_->add(job, header, events, milliseconds);
}

bool Runner::run(uint64_t itemCount, const Record& record, RunStats& stats,
                 const std::function<bool()>& keepGoing) {
    withArgumentErrors([&] { pacer_.start(itemCount); });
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
        if (trace_) addToTrace(dispatch.job, milliseconds);
        withDeviceErrors(queue_.device(), [&] { pacer_.report(dispatch, counters, milliseconds); });
        if (keepGoing && !keepGoing()) return false;
    }
    return true;
}

void Runner::submitChain(const Record& record, const std::function<Outcome()>& outcome,
                         RunStats& stats) {
    pacer_.start(Pacer::kMaxItems);
    const Dispatch largest = pacer_.next(counters_.address());
    const double milliseconds =
        queue_.submit([&](gpu::Commands& commands) { record(commands, largest); });
    const Outcome came = outcome();
    stats.add(milliseconds);
    stats.cutSubmits += came.wasCut;
    withDeviceErrors(queue_.device(), [&] { pacer_.learn(largest.job, came, milliseconds); });
}

}  // namespace raypool::pool
