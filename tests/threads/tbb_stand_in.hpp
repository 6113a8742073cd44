// TBB's parallel algorithms on plain threads, for ThreadSanitizer's build alone.
//
// The sanitizer cannot see how Debian's TBB orders its tasks, so it would take every loop for a
// race, and a suppression of those reports would hide the real ones too. Here it sees each fork and
// join. Neighbouring items always go to different threads, so a race cannot hide behind a schedule.
#pragma once

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <functional>
#include <future>

namespace tbb {

// Embree still uses the real TBB, which then does the work on the thread that asks for it.
inline const global_control noWorkers(global_control::max_allowed_parallelism, 1);

template <typename First, typename Second>
void parallel_invoke(const First& first, const Second& second) {
    std::future<void> other = std::async(std::launch::async, [&] { first(); });
    second();
    other.get();
}

template <typename Index, typename Body>
void parallel_for(Index first, Index last, Index step, const Body& body) {
    const auto everyOther = [&](Index start) {
        for (Index i = start; i < last; i += 2 * step) body(i);
    };
    if (first + step >= last) return everyOther(first);
    parallel_invoke([&] { everyOther(first); }, [&] { everyOther(first + step); });
}

template <typename Index, typename Body>
void parallel_for(Index first, Index last, const Body& body) {
    parallel_for(first, last, Index{1}, body);
}

template <typename Range, typename Body>
void parallel_for(Range range, const Body& body) {
    if (range.empty()) return;
    if (!range.is_divisible()) return body(range);
    const Range rest(range, split());
    parallel_invoke([&] { body(range); }, [&] { body(rest); });
}

template <typename Range, typename Value, typename Body, typename Join>
Value parallel_deterministic_reduce(Range range, const Value& zero, const Body& body,
                                    const Join& join) {
    if (!range.is_divisible()) return body(range, zero);
    const Range rest(range, split());
    Value left = zero;
    Value right = zero;
    parallel_invoke([&] { left = parallel_deterministic_reduce(range, zero, body, join); },
                    [&] { right = parallel_deterministic_reduce(rest, zero, body, join); });
    return join(left, right);
}

template <typename Values, typename Less = std::less<>>
void parallel_sort(Values& values, const Less& less = {}) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    parallel_invoke([&] { std::sort(values.begin(), middle, less); },
                    [&] { std::sort(middle, values.end(), less); });
    std::inplace_merge(values.begin(), middle, values.end(), less);
}

}  // namespace tbb
