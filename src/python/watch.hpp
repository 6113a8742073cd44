#pragma once

#include <atomic>
#include <mutex>
#include <utility>

#include "raypool/job.hpp"

namespace raypool::python {

// A forked process has none of its parent's threads, and would wait for ever for them to end.
inline bool isForked = false;

struct DeleteUnlessForked {
    void operator()(auto* owned) const {
        if (!isForked) delete owned;
    }
};

// Lets one thread follow and cancel a call that another makes, which then never needs the GIL.
class Watch {
public:
    void cancel() { isCancelled_ = true; }
    bool isCancelled() const { return isCancelled_; }

    Progress progress() const {
        const std::scoped_lock lock(mutex_);
        return progress_;
    }

    std::vector<std::pair<Tone, std::string>> takeMessages() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(messages_, {});
    }

    Listener listener() {
        return {.keepGoing =
                    [this](const Progress& progress) {
                        const std::scoped_lock lock(mutex_);
                        progress_ = progress;
                        return !isCancelled_;
                    },
                .onMessage =
                    [this](Tone tone, const std::string& message) {
                        const std::scoped_lock lock(mutex_);
                        if (!message.empty()) messages_.emplace_back(tone, message);
                    }};
    }

private:
    std::atomic<bool> isCancelled_ = false;
    mutable std::mutex mutex_;
    Progress progress_;
    std::vector<std::pair<Tone, std::string>> messages_;
};

}  // namespace raypool::python
