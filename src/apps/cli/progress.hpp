#pragma once

#include <optional>
#include <string_view>

namespace raypool::cli {

// Shows progress on standard error: a bar on a terminal, sparse lines in a log.
class Progress {
public:
    explicit Progress(bool shown);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    // `fraction` of the work is done after `seconds`, and `count` says so in its own units.
    void update(double fraction, std::string_view count, double seconds,
                std::optional<double> secondsLeft);

    // Clears the bar's line for a message.
    void erase();

private:
    bool shown_;
    bool onTerminal_;
    bool drawn_ = false;
    double nextReportSeconds_;
};

}  // namespace raypool::cli
