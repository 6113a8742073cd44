#include "core/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <exception>
#include <latch>
#include <thread>

#include "core/stopwatch.hpp"

namespace raypool {

// TBB starts a worker only while work is waiting, and has no call that starts them all. So each
// gets a task that lasts until all have begun. The tasks may outlive a failure, hence the statics.
void startWorkers() {
    static const std::exception_ptr failure = []() -> std::exception_ptr {
        using Control = tbb::global_control;
        const auto threads = static_cast<ptrdiff_t>(
            std::min<size_t>(tbb::this_task_arena::max_concurrency(),
                             Control::active_value(Control::max_allowed_parallelism)));
        static std::latch running(threads);
        static const Stopwatch waited;
        const auto waitForTheOthers = [] {
            running.count_down();
            // Not for ever: a program that links raypool may be keeping some workers busy.
            while (!running.try_wait() && waited.seconds() < 0.25) {
                std::this_thread::sleep_for(std::chrono::microseconds(50));
            }
        };
        try {
            for (ptrdiff_t i = 1; i < threads; ++i) tbb::this_task_arena::enqueue(waitForTheOthers);
        } catch (const std::exception&) {
            return std::current_exception();
        }
        waitForTheOthers();
        return nullptr;
    }();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace raypool
