#pragma once

#include <future>
#include <memory>
#include <utility>

namespace raypool {

// Runs `task` on a thread of its own or, if none can start, when its result is asked for.
template <typename Task>
auto startTask(Task task) {
    // std::async would lose a task that it had moved into the failed attempt.
    const auto shared = [held = std::make_shared<Task>(std::move(task))] { return (*held)(); };
    return std::async(std::launch::async | std::launch::deferred, shared);
}

template <typename Result>
std::future<Result> readyResult(Result result) {
    std::promise<Result> promise;
    promise.set_value(std::move(result));
    return promise.get_future();
}

}  // namespace raypool
