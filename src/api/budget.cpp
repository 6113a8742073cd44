#include "api/budget.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "core/stopwatch.hpp"

namespace raypool::api {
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

uint64_t expectedPaths(const Budget& budget, uint64_t pixels, uint64_t pictures) {
    constexpr double kUsualPathsPerSecond = 2e8;
    constexpr double kMost = 1e18;
    double paths = static_cast<double>(pixels) * budget.samples;
    if (budget.seconds) paths = std::min(paths, *budget.seconds * kUsualPathsPerSecond);
    return static_cast<uint64_t>(std::clamp(paths * static_cast<double>(pictures), 1.0, kMost));
}

double shareSpent(const Budget& budget, const Spent& spent) {
    const double ofTime = budget.seconds ? spent.seconds / *budget.seconds : 0;
    return std::max(1.0 * spent.samples / budget.samples, ofTime);
}

Spent spendBudget(Renderer& renderer, const Budget& budget, Spent spent,
                  const std::function<bool(const Spent&)>& keepGoing) {
    const double allowedSeconds = budget.seconds.value_or(std::numeric_limits<double>::infinity());
    while (spent.samples < budget.samples) {
        uint32_t size = std::min(spent.nextCall, budget.samples - spent.samples);
        // Noise is judged at round counts, and a call that straddles one is split into many passes.
        if (budget.adaptive && spent.samples > 0)
            size = std::min(size, 1u << std::countr_zero(spent.samples));
        const Stopwatch call;
        renderer.addSamples(size);
        const double callSeconds = call.seconds();
        spent.samples += size;
        spent.seconds += callSeconds;
        spent.nextCall = nextCallSize(size, callSeconds, allowedSeconds - spent.seconds);
        const bool done = spent.samples == budget.samples || spent.seconds >= allowedSeconds ||
                          (budget.adaptive && renderer.stats().unfinishedPixels == 0);
        if (done || !keepGoing(spent)) break;
    }
    return spent;
}

}  // namespace raypool::api
