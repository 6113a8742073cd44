#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "apps/bench/measures.hpp"
#include "raypool/error.hpp"

namespace raypool::bench {
namespace {

std::string profileText(const Row& row, const tuning::Profile& profile) {
    std::string text = fmt::format(
        "  {:.2f} rays a path; {:.1f} nodes and {:.1f} triangles a ray\n"
        "  lanes busy: {:.0f}% at nodes, {:.0f}% at triangles, {:.0f}% in shading\n"
        "  {:.0f} ms to build, {:.0f} ms to compile; the film takes {:.1f}% of the device's time\n",
        profile.raysPerPath, profile.perRay[0], profile.perRay[1], 100 * profile.lanesBusy[0],
        100 * profile.lanesBusy[1], 100 * profile.lanesBusy[2], row.buildMs, row.compileMs,
        100 * profile.filmShare);
    if (const auto& shares = profile.timeShares) {
        text += fmt::format("  time: {:.0f}% at nodes, {:.0f}% at triangles, {:.0f}% in shading\n",
                            100 * (*shares)[0], 100 * (*shares)[1], 100 * (*shares)[2]);
    }
    text += fmt::format(
        "  a second: {:.3g} turns of a subgroup at nodes, {:.3g} at triangles, {:.3g} bytes of "
        "both\n",
        profile.turnsPerSecond[0], profile.turnsPerSecond[1], profile.fetchedBytesPerSecond);
    for (const auto& [name, count] : profile.kernel)
        text += fmt::format("  {}: {}\n", printable(name), count);
    return text;
}

std::string editsText(const EditRow& row) {
    std::string text = fmt::format(
        "\n{} with {} more objects, in {} frames of {}x{} for each edit\n"
        "  edit      median ms  over the camera's  kernels compiled\n",
        printable(row.workload), row.objects, row.frames, row.side, row.side);
    for (size_t i = 0; i < EditRow::kEdits.size(); ++i) {
        text +=
            fmt::format("  {:8} {:10.3f} {:+18.3f} {:17}\n", EditRow::kEdits[i], row.medianMs[i],
                        row.medianMs[i] - row.medianMs[0], row.compiledKernels[i]);
    }
    return text;
}

}  // namespace

std::string toTable(const DeviceInfo& device, const Results& results) {
    const std::vector<Row>& rows = results.rows;
    size_t width = std::string_view("workload").size();
    for (const Row& row : rows) width = std::max(width, printable(row.workload).size());
    std::string text = fmt::format(
        "{}\n{:{}}  scheduler  batch  chunk         ms   Mitems/s  of best  lanes busy  results\n",
        printable(device.name), "workload", width);
    for (const Row& row : rows) {
        double best = row.bestMs;
        for (const Row& rival : rows) {
            if (rival.workload == row.workload) best = std::min(best, rival.bestMs);
        }
        const pool::Scheduler scheduler = row.shape.scheduler;
        const bool hasBatches = scheduler != pool::Scheduler::Grid;
        const bool hasChunks = hasBatches && scheduler != pool::Scheduler::Global;
        const std::string how =
            row.launch ? fmt::to_string(fmt::join(*row.launch, ",")) : "queries";
        const std::string who =
            row.byDriver ? fmt::format("driver {:>16}", how)
                         : fmt::format("{:9} {:>6} {:>6}", pool::nameOf(scheduler),
                                       hasBatches ? std::to_string(row.shape.batchSize) : "-",
                                       hasChunks ? std::to_string(row.shape.chunkBatches) : "-");
        text +=
            fmt::format("{:{}}  {} {:10.3f} {:10.2f} {:7.1f}% {:>11}  {}\n",
                        printable(row.workload), width, who, row.bestMs,
                        1e-3 * static_cast<double>(row.items) / row.bestMs, 100 * best / row.bestMs,
                        row.byDriver ? "-" : fmt::format("{:.0f}%", 100 * row.lanesBusy),
                        row.correct ? "right" : "WRONG");
        if (row.profile) text += profileText(row, *row.profile);
    }
    for (const EditRow& row : results.edits) text += editsText(row);
    return text;
}

std::string toTable(const pool::CheckReport& report) {
    const auto& [lanes, loopLimit] = report.findings;
    std::string text =
        fmt::format("   lanes that run together: {}\n   loop limit: {}\n   fallback: {}\n\n", lanes,
                    loopLimit ? fmt::format("{} turns", *loopLimit) : "none found",
                    report.usesFallback ? "used, as there are no ballots" : "not needed");
    constexpr std::string_view kRow = "{:30} {:9} {:>13} {:>8} {:>8} {:>8}\n";
    const auto addRow = [&](const pool::CheckedCase& c, std::string_view scheduler) {
        text += fmt::format(kRow, c.name, scheduler, c.items, c.submits, c.lost, c.repeated);
    };
    text += fmt::format(kRow, "case", "scheduler", "items", "submits", "lost", "repeated");
    for (const pool::CheckedCase& c : report.cases) addRow(c, pool::nameOf(c.scheduler));
    addRow(report.total, "");
    return text + (report.passed() ? "passed: every item was done exactly once\n" : "FAILED\n");
}

}  // namespace raypool::bench
