#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

#include "jobs/batch/prepare.hpp"

namespace raypool::jobs {

// Prepares a run's scenes in order, on one other thread, far enough ahead that their kernels can be
// compiled before their turn. One scene may always wait, and more within these limits.
class Lookahead {
public:
    static constexpr size_t kMostScenes = 12;
    static constexpr uint64_t kMostBytes = uint64_t{512} << 20;
    // Seconds of work for a fast GPU. To go further would hide no more, and a death makes a suspect
    // of every scene that waits.
    static constexpr double kMostPaths = 8e9;

    // `isAhead` is false if the call is on take's own thread, which then waits for it.
    using Prepare = std::function<Prepared(size_t turn, bool isAhead)>;

    // No other scene is prepared while one that `runsAlone` is being prepared or is the last taken.
    Lookahead(std::vector<bool> runsAlone, Prepare prepare);
    Lookahead(const Lookahead&) = delete;
    Lookahead& operator=(const Lookahead&) = delete;
    ~Lookahead();

    // The next scene, or what preparing it threw.
    Prepared take();

    // Whether the scene after this one may be prepared before this one is finished.
    bool overlapsNext(size_t turn) const;

    // Those of the first `scenes` that wait, unless an earlier call gave them.
    std::vector<api::Forecast> takeForecasts(size_t scenes);

private:
    bool hasRoom() const;
    void fill();

    const std::vector<bool> runsAlone_;
    const Prepare prepare_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Prepared> waiting_;
    size_t begun_ = 0;
    bool isFilling_ = false;
    bool isEnding_ = false;
    std::exception_ptr failure_;  // of the scene after those that wait
    std::future<void> filler_;    // last, so that it is waited for before the rest goes
};

}  // namespace raypool::jobs
