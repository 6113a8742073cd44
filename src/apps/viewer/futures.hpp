#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <future>

namespace raypool::viewer {

// Whether there is a result, or a failure, to get without waiting.
template <typename Result>
bool isReady(const std::future<Result>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

// Work that might hold the window still, such as the first ray through a large mesh.
class Errands {
public:
    // Runs `work` on a thread of its own. A later poll gives its result to `then`.
    template <typename Work, typename Then>
    void start(const Work& work, const Then& then) {
        running_.push_back(std::async(std::launch::async, [work, then] {
            return std::function<void()>([then, result = work()] { then(result); });
        }));
    }

    // Ends those that are ready, in the order of their starts, and throws what they threw. Returns
    // whether there was any.
    bool poll() {
        bool any = false;
        for (; !running_.empty() && isReady(running_.front()); any = true) {
            auto ended = std::move(running_.front());
            running_.pop_front();
            ended.get()();
        }
        return any;
    }

    bool isBusy() const { return !running_.empty(); }

private:
    std::deque<std::future<std::function<void()>>> running_;
};

}  // namespace raypool::viewer
