#pragma once

#include <deque>
#include <memory>

#include "raypool/job.hpp"

namespace raypool::viewer {

// All that undo brings back. Scenes share their meshes and textures, so one costs a few tables.
struct Version {
    std::shared_ptr<const Scene> scene;
    Job job;
};

// The versions of one piece of work, with a place among them.
class History {
public:
    void reset(Version first) {
        versions_ = {std::move(first)};
        now_ = 0;
    }

    // Forgets what could have been redone.
    void push(Version next) {
        versions_.resize(now_ + 1);
        versions_.push_back(std::move(next));
        if (versions_.size() > kMostSteps + 1) versions_.pop_front();
        now_ = versions_.size() - 1;
    }

    bool canUndo() const { return now_ > 0; }
    bool canRedo() const { return now_ + 1 < versions_.size(); }
    const Version& undo() { return versions_.at(--now_); }
    const Version& redo() { return versions_.at(++now_); }
    const Version& now() const { return versions_.at(now_); }

    // For a file that has changed, which does so in every version.
    std::deque<Version>& versions() { return versions_; }
    const std::deque<Version>& versions() const { return versions_; }

    static constexpr size_t kMostSteps = 200;

private:
    std::deque<Version> versions_;
    size_t now_ = 0;
};

}  // namespace raypool::viewer
