#include "cli/render_loop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "batch/checkpoint.hpp"
#include "cli/progress.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "core/stopwatch.hpp"
#include "raypool/error.hpp"

namespace raypool::cli {

void resumeFrom(const Checkpoint& checkpoint, Renderer& renderer, const api::Budget& budget) {
    if (checkpoint.file.empty()) return;
    const auto film = batch::readCheckpoint(checkpoint.file, checkpoint.description);
    if (!film) return;
    try {
        renderer.loadFilm(*film);
        const uint32_t samples = renderer.stats().samplesPerPixel;
        if (samples <= budget.samples) return;
        throw Error(
            ErrorCode::InvalidArgument,
            fmt::format("it holds {0} samples already, so --spp must be at least {0}", samples));
    } catch (const Error& cause) {
        throw Error(cause.code(), fmt::format("{}: {}", checkpoint.file.string(), cause.what()));
    }
}

Rendered renderWithin(Renderer& renderer, const api::Budget& budget, const Checkpoint& checkpoint,
                      uint64_t pixels, bool showProgress) {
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
        if (checkpoint.file.empty()) return;
        try {
            batch::writeCheckpoint(checkpoint.file, checkpoint.description, renderer.saveFilm());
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
    const api::Spent end = spendBudget(renderer, budget, start, [&](const api::Spent& spent) {
        if (stopSignal() != 0) return false;
        report(spent);
        if (sinceSaved.seconds() >= checkpoint.everySeconds) save(false);
        return true;
    });
    if (end.samples > start.samples) save(true);
    return {end.seconds, unsavedBecause};
}

}  // namespace raypool::cli
