#include "batch/background.hpp"

#include <tbb/info.h>

#include "core/tasks.hpp"

namespace raypool::batch {
namespace {

constexpr size_t kMostBytesHeld = size_t{1} << 30;  // but one task may always run

}  // namespace

void Background::add(size_t bytes, std::function<Sequel()> task) {
    // TBB counts only the cores that a cluster's scheduler gave this process.
    static const size_t cores = tbb::info::default_concurrency();
    poll();
    while (!running_.empty() && (running_.size() > cores || bytes_ + bytes > kMostBytesHeld)) {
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

}  // namespace raypool::batch
