#pragma once

#include <string_view>

#include "raypool/job.hpp"

namespace raypool::cli {

// Shows progress on standard error: a bar on a terminal, sparse lines in a log.
class ProgressBar {
public:
    explicit ProgressBar(bool shown);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    // `count` says how much is done, in the work's own units.
    void update(const Progress& progress, std::string_view count);

    // Clears the bar's line for a message.
    void erase();

private:
    bool shown_;
    bool onTerminal_;
    bool drawn_ = false;
    double nextReportSeconds_;
};

}  // namespace raypool::cli
