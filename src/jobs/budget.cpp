#include "jobs/budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "api/cancelling.hpp"
#include "core/limits.hpp"
#include "core/stopwatch.hpp"
#include "raypool/error.hpp"

namespace raypool {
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

Progress progressOf(const Budget& budget, uint32_t most, uint32_t first, const Spent& spent) {
    Progress progress{1.0 * spent.samples / most, spent.samples, most, spent.seconds,
                      spent.seconds * (most - spent.samples) / (spent.samples - first)};
    if (budget.seconds) {
        progress.share = std::max(progress.share, spent.seconds / *budget.seconds);
        progress.secondsLeft = std::min(*progress.secondsLeft, *budget.seconds - spent.seconds);
    }
    return progress;
}

}  // namespace

uint32_t samplesOf(const Budget& budget, const RenderSettings& settings) {
    const uint32_t most = limits::kSamples - std::min(settings.firstSample, limits::kSamples);
    const uint32_t usual = settings.noise ? 16384 : 256;
    const uint32_t samples = budget.samples.value_or(budget.seconds ? most : usual);
    if (samples <= most) return samples;
    throw Error(ErrorCode::InvalidArgument,
                fmt::format("‹first-sample› plus ‹spp› must be at most {}", limits::kSamples));
}

Spent spendBudget(Renderer& renderer, const Budget& budget, const RenderSettings& settings,
                  const std::function<bool(const Progress&)>& keepGoing, Spent spent) {
    return jobs::spendUnless({}, renderer, budget, settings, keepGoing, spent);
}

namespace jobs {

Spent spendUnless(const std::function<bool()>& isCancelled, Renderer& renderer,
                  const Budget& budget, const RenderSettings& settings,
                  const std::function<bool(const Progress&)>& keepGoing, Spent spent) {
    const uint32_t most = samplesOf(budget, settings);
    const uint32_t first = spent.samples;
    const double allowedSeconds = budget.seconds.value_or(std::numeric_limits<double>::infinity());
    double pixels = 1.0 * settings.width * settings.height;
    spent.interrupted = false;
    while (spent.samples < most && !spent.interrupted) {
        uint32_t size = std::clamp(spent.nextCall, 1u, most - spent.samples);
        // Noise is judged at round counts, and a call that straddles one is split into many passes.
        if (settings.noise && spent.samples > 0)
            size = std::min(size, 1u << std::countr_zero(spent.samples));
        const Stopwatch call;
        spent.interrupted = !api::addSamplesUnless(renderer, size, isCancelled);
        if (spent.interrupted) break;
        const double callSeconds = call.seconds();
        spent.samples += size;
        spent.seconds += callSeconds;
        spent.nextCall = nextCallSize(size, callSeconds, allowedSeconds - spent.seconds);
        if (spent.samples == most || spent.seconds >= allowedSeconds) break;

        Progress progress = progressOf(budget, most, first, spent);
        if (settings.noise) {
            const auto open = static_cast<double>(renderer.stats().unfinishedPixels);
            if (open == 0) break;
            pixels = std::max(pixels, open);  // there may be several views
            progress.share = std::max(progress.share, 1 - open / pixels);
            progress.secondsLeft.reset();  // the last pixels take the longest
        }
        spent.interrupted = !keepGoing(progress);
    }
    return spent;
}

uint64_t expectedPaths(const Job& job, uint64_t pixels) {
    constexpr double kUsualPathsPerSecond = 2e8;
    double paths = static_cast<double>(pixels) * samplesOf(job.budget, job.settings);
    if (job.budget.seconds) paths = std::min(paths, *job.budget.seconds * kUsualPathsPerSecond);
    return static_cast<uint64_t>(std::clamp(paths, 1.0, 1e18));
}

bool isComplete(const Renderer& renderer, const Job& job) {
    const RenderStats stats = renderer.stats();
    return stats.samplesPerPixel >= samplesOf(job.budget, job.settings) ||
           (job.settings.noise && stats.samplesPerPixel > 0 && stats.unfinishedPixels == 0);
}

bool isGpu(const DeviceInfo& device) {
    return device.type != "software" && device.type != "cpu";
}

uint32_t firstCallSize(const DeviceInfo& device, const Budget& budget, uint64_t pixels) {
    constexpr uint64_t kPaths = uint64_t{1} << 22;
    if (budget.seconds || !isGpu(device) || pixels >= kPaths) return 1;
    return static_cast<uint32_t>(std::bit_floor(kPaths / pixels));
}

}  // namespace jobs
}  // namespace raypool
