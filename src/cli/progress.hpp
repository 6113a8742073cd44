#pragma once

#include <cstdint>

namespace raypool::cli {

// Shows a render's progress on standard error: a bar on a terminal, sparse lines in a log.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();  // erases the bar

    // `fraction` of the work took `seconds`.
    void update(double fraction, uint32_t samples, double seconds);

private:
    bool onTerminal_;
    double nextReportSeconds_;
};

}  // namespace raypool::cli
