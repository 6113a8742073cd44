#pragma once

#include <chrono>
#include <future>

namespace raypool::viewer {

// Whether there is a result, or a failure, to get without waiting.
template <typename Result>
bool isReady(const std::future<Result>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace raypool::viewer
