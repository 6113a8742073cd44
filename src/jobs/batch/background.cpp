#include "jobs/batch/background.hpp"

#include <tbb/info.h>

#include "core/tasks.hpp"

namespace raypool::jobs {
namespace {

constexpr size_t kMostBytesHeld = size_t{1} << 30;  // but one task may always run

}  // namespace

size_t Background::cores() {
    // TBB counts only the cores that a cluster's scheduler gave this process.
    static const size_t count = tbb::info::default_concurrency();
    return count;
}

void Background::add(size_t bytes, std::function<Sequel()> task) {
    poll();
    // Twice the cores, since a task also waits for the disk, and one group follows another.
    while (!running_.empty() &&
           (running_.size() >= 2 * cores() || bytes_ + bytes > kMostBytesHeld)) {
        retireOldest();
    }
    running_.push_back({startTask(std::move(task)), bytes});
    bytes_ += bytes;
}

void Background::then(Sequel sequel) {
    running_.push_back({readyResult(std::move(sequel))});
    poll();
}

void Background::poll() {
    while (!running_.empty() && running_.front().result.wait_for(std::chrono::seconds(0)) !=
                                    std::future_status::timeout) {
        retireOldest();
    }
}

void Background::drain() {
    while (!running_.empty()) retireOldest();
}

void Background::finish() {
    drain();
    if (failure_) std::rethrow_exception(failure_);
}

void Background::retireOldest() {
    Running oldest = std::move(running_.front());
    running_.pop_front();
    bytes_ -= oldest.bytes;
    try {
        const Sequel sequel = oldest.result.get();
        if (!failure_) sequel();
    } catch (...) {
        if (!failure_) failure_ = std::current_exception();
    }
}

}  // namespace raypool::jobs
