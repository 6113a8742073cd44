#include "core/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>

namespace raypool {
namespace {

// Holds each thread until all have come, so that none can answer for another.
class RollCall {
public:
    explicit RollCall(size_t threads) : absent_(threads) {}

    void attend() {
        std::unique_lock lock(mutex_);
        if (--absent_ == 0) allCame_.notify_all();
        allCame_.wait_until(lock, deadline_, [&] { return absent_ == 0; });
    }

private:
    size_t absent_;
    std::mutex mutex_;
    std::condition_variable allCame_;
    // A program that links raypool may be keeping some of the threads busy.
    std::chrono::steady_clock::time_point deadline_ =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(250);
};

std::exception_ptr callWorkers() try {
    using Control = tbb::global_control;
    const size_t threads =
        std::min<size_t>(tbb::this_task_arena::max_concurrency(),
                         Control::active_value(Control::max_allowed_parallelism));
    // These tasks own what they use, so they may outlive a failure here.
    const auto call = std::make_shared<RollCall>(threads);
    for (size_t i = 1; i < threads; ++i) tbb::this_task_arena::enqueue([call] { call->attend(); });
    call->attend();
    return nullptr;
} catch (const std::exception&) {
    return std::current_exception();
}

}  // namespace

void startWorkers() {
    static const std::exception_ptr failure = callWorkers();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace raypool
