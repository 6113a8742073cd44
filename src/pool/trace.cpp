#include "pool/trace.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <map>
#include <set>

namespace raypool::pool {
namespace {

using Track = std::pair<uint32_t, uint32_t>;  // a workgroup and one of its subgroups

// A shader clock has no stated unit, so its ticks are spread over the time that the submit took.
std::vector<double> clockedTimes(std::span<const PoolEvent> events, uint32_t lastTick,
                                 double microseconds) {
    const auto since = [&](uint32_t tick) -> double {
        return static_cast<int32_t>(tick - events[0].tick);
    };
    std::vector<double> times;
    for (const PoolEvent& event : events) times.push_back(since(event.tick));
    const auto [first, last] = std::ranges::minmax(times);
    const double ticks = std::max(std::max(last, since(lastTick)) - first, 1.0);
    for (double& time : times) time = (time - first) / ticks * microseconds;
    return times;
}

// Threads and processes share their numbers, and the host has process 1.
uint64_t processOf(uint32_t workgroup) {
    return uint64_t{workgroup} + 2;
}

}  // namespace

void Trace::add(const PoolJob& job, const PoolTraceHeader& header,
                std::span<const PoolEvent> events, double milliseconds) {
    eventCount_ += static_cast<uint32_t>(events.size());
    eventsLeftOut_ += header.eventCount - events.size();
    if (events.empty()) return;

    const double start = submits_.empty() ? 0 : submits_.back().endUs;
    const double duration = clocked_ ? 1000 * milliseconds : static_cast<double>(events.size());
    const std::vector<double> times =
        clocked_ ? clockedTimes(events, header.lastTick, duration) : std::vector<double>();
    // A slice whose end found no room stops where the record does.
    const double end = start + (clocked_ ? std::ranges::max(times) : duration);
    Submit submit{job, header.counters.cutLanes != 0, start, start + duration};
    std::map<Track, size_t> open;
    for (uint32_t i = 0; i < events.size(); ++i) {
        const Track track{events[i].workgroup, events[i].subgroup};
        double time = start + (clocked_ ? times[i] : i);
        if (const auto last = open.extract(track)) {
            Slice& slice = submit.slices[last.mapped()];
            slice.endUs = time = std::max(time, slice.startUs);
        }
        if (events[i].batch == kPoolNone) continue;
        open[track] = submit.slices.size();
        submit.slices.push_back({events[i], i, time, end});
    }
    submits_.push_back(std::move(submit));
}

std::string Trace::json() const {
    std::string text =
        fmt::format(R"({{"otherData":{{"time":"{}","events_left_out":{}}},"traceEvents":[)"
                    "\n"
                    R"({{"ph":"M","name":"process_name","pid":1,"args":{{"name":"dispatches"}}}})",
                    clocked_ ? "shader clock" : "order", eventsLeftOut_);
    const auto line = [&] { return std::back_inserter(text += ",\n"); };
    // Rounding the ends, not the lengths, keeps neighbours from overlapping.
    const auto interval = [](double start, double end) {
        const auto rounded = [](double us) { return std::round(1000 * us) / 1000; };
        return fmt::format(R"("ph":"X","ts":{:.3f},"dur":{:.3f})", rounded(start),
                           rounded(end) - rounded(start));
    };

    std::set<uint32_t> workgroups;
    std::map<Track, uint64_t> threads;
    for (size_t index = 0; index < submits_.size(); ++index) {
        const auto& [job, cut, startUs, endUs, slices] = submits_[index];
        fmt::format_to(line(),
                       R"({{{},"name":"{}","pid":1,"tid":1,"args":{{"dispatch":{},"first":{},)"
                       R"("batch_size":{},"chunk_batches":{},"budget":{}}}}})",
                       interval(startUs, endUs), cut ? "cut short" : "dispatch", index, job.first,
                       job.batchSize, job.chunkBatches, job.budget);
        for (const Slice& slice : slices) {
            const PoolEvent& taken = slice.taken;
            const uint64_t pid = processOf(taken.workgroup);
            const auto [thread, isNew] =
                threads.try_emplace({taken.workgroup, taken.subgroup}, (1u << 30) + threads.size());
            constexpr std::string_view kName =
                R"({{"ph":"M","name":"{}_name","pid":{},"tid":{},"args":{{"name":"{} {}"}}}})";
            if (workgroups.insert(taken.workgroup).second) {
                fmt::format_to(line(), kName, "process", pid, pid, "workgroup", taken.workgroup);
            }
            if (isNew) {
                fmt::format_to(line(), kName, "thread", pid, thread->second, "subgroup",
                               taken.subgroup);
            }
            fmt::format_to(line(),
                           R"({{{},"name":"batch {}","pid":{},"tid":{},)"
                           R"("args":{{"dispatch":{},"order":{}}}}})",
                           interval(slice.startUs, slice.endUs), taken.batch, pid, thread->second,
                           index, slice.order);
        }
    }
    return text + "\n]}\n";
}

}  // namespace raypool::pool
