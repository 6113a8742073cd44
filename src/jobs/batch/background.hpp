#pragma once

#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <future>

namespace raypool::jobs {

// Runs tasks beside the caller, enough at once to keep the cores busy. Each task returns a sequel.
// Those run on the caller's thread, inside these calls, in the order that the tasks were added.
class Background {
public:
    using Sequel = std::function<void()>;

    static size_t cores();

    // First waits until there is room for a task that holds `bytes` of memory.
    void add(size_t bytes, std::function<Sequel()> task);

    // Runs `sequel` once all the tasks so far have succeeded.
    void then(Sequel sequel);

    // Runs the sequels that are due, without waiting for another thread.
    void poll();

    // Waits for everything.
    void drain();

    // The same, and then throws the first failure.
    void finish();

    // Once a task has thrown, no more sequels run.
    bool failed() const { return failure_ != nullptr; }

private:
    struct Running {
        std::future<Sequel> result;
        size_t bytes = 0;
    };

    void retireOldest();

    std::deque<Running> running_;
    size_t bytes_ = 0;
    std::exception_ptr failure_;
};

}  // namespace raypool::jobs
