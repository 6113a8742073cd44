#include "jobs/batch/lookahead.hpp"

#include <algorithm>
#include <utility>

#include "core/tasks.hpp"

namespace raypool::jobs {

Lookahead::Lookahead(std::vector<bool> runsAlone, Prepare prepare)
    : runsAlone_(std::move(runsAlone)), prepare_(std::move(prepare)) {}

Lookahead::~Lookahead() {
    const std::scoped_lock lock(mutex_);
    isEnding_ = true;
}

bool Lookahead::overlapsNext(size_t turn) const {
    return turn + 1 < runsAlone_.size() && !runsAlone_[turn] && !runsAlone_[turn + 1];
}

bool Lookahead::hasRoom() const {
    uint64_t bytes = 0;
    double paths = 0;
    for (const Prepared& work : waiting_) {
        bytes += work.bytes;
        paths += work.paths;
    }
    return !isEnding_ && !failure_ && overlapsNext(begun_ - 1) && waiting_.size() < kMostScenes &&
           bytes < kMostBytes && paths < kMostPaths;
}

void Lookahead::fill() {
    std::unique_lock lock(mutex_);
    while (hasRoom()) {
        const size_t turn = begun_++;
        lock.unlock();
        try {
            Prepared work = prepare_(turn, true);
            lock.lock();
            waiting_.push_back(std::move(work));
        } catch (...) {
            if (!lock) lock.lock();
            failure_ = std::current_exception();
        }
        changed_.notify_one();
    }
    isFilling_ = false;
    changed_.notify_one();
}

Prepared Lookahead::take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !waiting_.empty() || !isFilling_; });
    if (waiting_.empty()) {
        if (failure_) std::rethrow_exception(failure_);
        waiting_.push_back(prepare_(begun_++, false));
    }
    Prepared work = std::move(waiting_.front());
    waiting_.pop_front();
    if (!isFilling_ && hasRoom()) {
        filler_ = startTask([this] { fill(); });
        // If no thread could start, each scene is prepared in its own turn.
        isFilling_ = filler_.wait_for(std::chrono::seconds(0)) != std::future_status::deferred;
    }
    return work;
}

std::vector<api::Forecast> Lookahead::takeForecasts(size_t scenes) {
    const std::scoped_lock lock(mutex_);
    std::vector<api::Forecast> forecasts;
    for (size_t i = 0; i < std::min(scenes, waiting_.size()); ++i) {
        if (auto forecast = std::exchange(waiting_[i].forecast, {}))
            forecasts.push_back(std::move(*forecast));
    }
    return forecasts;
}

}  // namespace raypool::jobs
