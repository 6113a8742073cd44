#include "denoise/steps.hpp"

#include <algorithm>
#include <cmath>

namespace raypool::denoiser {
namespace {

// What the slowest GPU, and a CPU, can do in a few milliseconds.
constexpr double kFirstBudgetOnGpu = 1e9;
constexpr double kFirstBudgetOnCpu = 1e7;
constexpr double kFastestGrowth = 8;
constexpr uint32_t kMostWorkgroups = 65535;  // that Vulkan promises a dispatch

}  // namespace

StepRunner::StepRunner(gpu::Queue& queue, double submitMs)
    : queue_(queue),
      submitMs_(submitMs),
      budget_(queue.device().adapter().isSoftware() ? kFirstBudgetOnCpu : kFirstBudgetOnGpu) {}

bool StepRunner::run(std::span<const Step> steps, const std::function<bool()>& keepGoing) {
    uint32_t first = 0;  // of the step at the front
    while (!steps.empty()) {
        double spent = 0;
        const double milliseconds = queue_.submit([&](gpu::Commands& commands) {
            do {
                const Step& step = steps.front();
                const auto count = static_cast<uint32_t>(
                    std::clamp<double>(std::ceil((budget_ - spent) / step.cost), 1,
                                       std::min(step.workgroups - first, kMostWorkgroups)));
                step.record(commands, first, count);
                commands.barrier();
                spent += count * step.cost;
                first = (first + count) % step.workgroups;
                if (first == 0) steps = steps.subspan(1);
            } while (!steps.empty() && spent < budget_);
        });
        // A short last submit mostly times the wait for each dispatch, and not the device's speed.
        const double fitting = spent * submitMs_ / std::max(milliseconds, 1e-3);
        if (spent >= budget_ || milliseconds > submitMs_)
            budget_ = std::min(fitting, kFastestGrowth * spent);
        if (!steps.empty() && keepGoing && !keepGoing()) return false;
    }
    return true;
}

}  // namespace raypool::denoiser
