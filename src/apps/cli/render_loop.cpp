#include "apps/cli/render_loop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "apps/cli/progress.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/terminal.hpp"
#include "core/stopwatch.hpp"
#include "raypool/error.hpp"

namespace raypool::cli {

bool isComplete(const Renderer& renderer, const api::Budget& budget) {
    const RenderStats stats = renderer.stats();
    return stats.samplesPerPixel >= budget.samples ||
           (budget.adaptive && stats.samplesPerPixel > 0 && stats.unfinishedPixels == 0);
}

Rendered renderWithin(Renderer& renderer, const api::Budget& budget, Checkpoint& checkpoint,
                      uint64_t pixels, bool showProgress) {
    if (isComplete(renderer, budget)) return {};
    Progress progress(showProgress);
    const api::Spent start{renderer.stats().samplesPerPixel};
    const auto report = [&](const api::Spent& spent) {
        const double share = shareSpent(budget, spent);
        const std::string count = fmt::format("{} spp", spent.samples);
        if (budget.adaptive) {  // the last pixels take the longest, so there is no telling the time
            const double open = static_cast<double>(renderer.stats().unfinishedPixels) /
                                static_cast<double>(pixels);
            progress.update(std::max(share, 1 - open), count, spent.seconds, std::nullopt);
            return;
        }
        const double left =
            spent.seconds * (budget.samples - spent.samples) / (spent.samples - start.samples);
        progress.update(share, count, spent.seconds,
                        budget.seconds ? std::min(left, *budget.seconds - spent.seconds) : left);
    };

    Stopwatch sinceSaved;
    std::exception_ptr unsavedBecause;
    const auto save = [&](bool isLast) {
        try {
            checkpoint.save(renderer);
            unsavedBecause = nullptr;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::CannotWrite) throw;
            if (!unsavedBecause && !isLast) {
                progress.erase();
                say("warning: ", fmt::format("{}; the render goes on", error.what()));
            }
            unsavedBecause = std::current_exception();
        }
        sinceSaved = {};
    };
    bool cutShort = false;
    const api::Spent end = spendBudget(renderer, budget, start, [&](const api::Spent& spent) {
        cutShort = stopSignal() != 0;
        if (cutShort) return false;
        report(spent);
        if (checkpoint.isDue(sinceSaved.seconds())) save(false);
        return true;
    });
    if (end.samples > start.samples) save(true);
    return {end.seconds, cutShort, unsavedBecause};
}

}  // namespace raypool::cli
