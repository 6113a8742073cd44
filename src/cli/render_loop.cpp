#include "cli/render_loop.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "cli/progress.hpp"
#include "cli/signals.hpp"
#include "core/stopwatch.hpp"

namespace raypool::cli {
namespace {

// Long calls keep a GPU busy, and short ones answer Ctrl-C. Rounded down to a power of two
// samples, a call takes about a quarter of a second.
constexpr double kLongestCallSeconds = 0.35;
constexpr double kFastestGrowth = 32;

// A small call's time is mostly overhead, so an estimate from it errs on the short side.
uint32_t nextCallSize(uint32_t lastSize, double lastSeconds, double secondsLeft) {
    const double growth = std::min(kLongestCallSeconds, secondsLeft) / std::max(lastSeconds, 1e-9);
    const double size = lastSize * std::min(growth, kFastestGrowth);
    return std::bit_floor(static_cast<uint32_t>(std::clamp<double>(size, 1, UINT32_MAX)));
}

}  // namespace

double renderWithin(Renderer& renderer, const Budget& budget, bool showProgress) {
    const double allowedSeconds = budget.seconds.value_or(std::numeric_limits<double>::infinity());
    std::optional<Progress> progress;
    if (showProgress) progress.emplace();
    deferFirstSignal();

    uint32_t samples = 0;
    double seconds = 0;
    uint32_t size = 1;
    do {
        size = std::min(size, budget.samples - samples);
        const Stopwatch call;
        renderer.addSamples(size);
        const double callSeconds = call.seconds();
        samples += size;
        seconds += callSeconds;
        const double fraction = std::max(1.0 * samples / budget.samples, seconds / allowedSeconds);
        if (progress) progress->update(fraction, samples, seconds);
        size = nextCallSize(size, callSeconds, allowedSeconds - seconds);
    } while (samples < budget.samples && seconds < allowedSeconds && stopSignal() == 0);
    return seconds;
}

}  // namespace raypool::cli
