#include "apps/cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>

#include "apps/cli/terminal.hpp"
#include "platform/console.hpp"

namespace raypool::cli {
namespace {

// The gaps between a log's lines start short and double, up to the longest.
constexpr double kFirstLineSeconds = 1;
constexpr double kLongestGapSeconds = 60;
constexpr double kRedrawSeconds = 0.1;
constexpr size_t kBarCells = 30;

std::string clockTime(double seconds) {
    const int64_t s = std::llround(std::ceil(seconds));
    if (s < 3600) return fmt::format("{}:{:02}", s / 60, s % 60);
    return fmt::format("{}:{:02}:{:02}", s / 3600, s / 60 % 60, s % 60);
}

// A line that wrapped could not be redrawn, so the bar shrinks to fit.
void drawBar(double fraction, const std::string& status) {
    const size_t columns = platform::terminalColumns() - 1;
    const size_t cells = std::min(kBarCells, columns - std::min(columns, status.size() + 3));
    const std::string done(static_cast<size_t>(fraction * static_cast<double>(cells)), '#');
    const std::string line = fmt::format("[{:-<{}}] {}", done, cells, status).substr(0, columns);
    std::fputs(("\r" + line + "\x1b[K").c_str(), stderr);
}

}  // namespace

ProgressBar::ProgressBar(bool shown)
    : shown_(shown),
      onTerminal_(platform::canRedraw()),
      nextReportSeconds_(onTerminal_ ? 0 : kFirstLineSeconds) {}

void ProgressBar::erase() {
    if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::update(const Progress& progress, std::string_view count) {
    const auto& [fraction, done, total, seconds, secondsLeft] = progress;
    if (!shown_ || fraction >= 1 || seconds < nextReportSeconds_) return;
    std::string status = fmt::format("{}%, {}", static_cast<int>(100 * fraction), count);
    if (secondsLeft) status += fmt::format(", {} left", clockTime(*secondsLeft));
    if (onTerminal_) {
        drawBar(fraction, status);
        drawn_ = true;
        nextReportSeconds_ = seconds + kRedrawSeconds;
    } else {
        say("", status);
        nextReportSeconds_ = seconds + std::min(seconds, kLongestGapSeconds);
    }
}

}  // namespace raypool::cli
