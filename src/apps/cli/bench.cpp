#include "apps/cli/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "apps/cli/command.hpp"
#include "apps/cli/json_reports.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"
#include "gpu/ray_support.hpp"
#include "pool/self_test.hpp"

namespace raypool::cli {
namespace {

constexpr double kLargestWorkgroup = 128;  // that Vulkan promises

constexpr std::array<std::string_view, 2> kOffOn{"off", "on"};

constexpr const char* kBenchExamples = R"(  raypool bench
  raypool bench room.glb model.obj --items 0 --json
  raypool bench --scheduler pool --scheduler global --batch 64 --chunk 4)";

std::string launchText(const render::LaunchLayout& launch) {
    return fmt::format("{},{},{}", launch.pathsPerLane, launch.spread, launch.columns);
}

render::LaunchLayout parseLaunch(const std::string& text) {
    const std::vector<double> numbers =
        parseFields(text, {{"PATHS", {1, 1024}}, {"SPREAD", {1, 1024}}, {"COLUMNS", {0, 65536}}});
    if (std::ranges::any_of(numbers, [](double n) { return n != static_cast<uint32_t>(n); }))
        throw Error(ErrorCode::InvalidArgument, "expected whole numbers");
    return {static_cast<uint32_t>(numbers[0]), static_cast<uint32_t>(numbers[1]),
            static_cast<uint32_t>(numbers[2])};
}

// Leaves a scheduler or a launch for each row that a scene is to get.
void chooseTraversals(BenchOptions& options, const gpu::Adapter& adapter) {
    const auto isNamed = [&](Traversal t) { return std::ranges::count(options.traversals, t) > 0; };
    const bool isOffered = options.traversals.empty() && adapter.hasRayPipelines;
    if (isNamed(Traversal::Driver) || isOffered || !options.launches.empty()) {
        gpu::requireRayPipelines(adapter);
        if (options.launches.empty()) options.launches = {render::LaunchLayout::suiting(adapter)};
    }
    if (!options.traversals.empty() && !isNamed(Traversal::Compute)) options.schedulers.clear();
}

std::string profileText(const Profile& profile) {
    std::string text = fmt::format(
        "  {:.2f} rays a path; {:.1f} nodes and {:.1f} triangles a ray\n"
        "  lanes busy: {:.0f}% at nodes, {:.0f}% at triangles, {:.0f}% in shading\n"
        "  {:.0f} ms to build, {:.0f} ms to compile; the film takes {:.1f}% of the device's time\n",
        profile.raysPerPath, profile.perRay[0], profile.perRay[1], 100 * profile.lanesBusy[0],
        100 * profile.lanesBusy[1], 100 * profile.lanesBusy[2], profile.buildMs, profile.compileMs,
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

std::string benchTable(const DeviceInfo& device, const std::vector<BenchRow>& rows) {
    size_t width = std::string_view("workload").size();
    for (const BenchRow& row : rows) width = std::max(width, printable(row.workload).size());
    std::string text = fmt::format(
        "{}\n{:{}}  scheduler  batch  chunk         ms   Mitems/s  of best  lanes busy  results\n",
        printable(device.name), "workload", width);
    for (const BenchRow& row : rows) {
        double best = row.bestMs;
        for (const BenchRow& rival : rows) {
            if (rival.workload == row.workload) best = std::min(best, rival.bestMs);
        }
        const pool::Scheduler scheduler = row.shape.scheduler;
        const bool hasBatches = scheduler != pool::Scheduler::Grid;
        const bool hasChunks = hasBatches && scheduler != pool::Scheduler::Global;
        const std::string who =
            row.launch ? fmt::format("driver {:>16}", launchText(*row.launch))
                       : fmt::format("{:9} {:>6} {:>6}", pool::nameOf(scheduler),
                                     hasBatches ? std::to_string(row.shape.batchSize) : "-",
                                     hasChunks ? std::to_string(row.shape.chunkBatches) : "-");
        text += fmt::format(
            "{:{}}  {} {:10.3f} {:10.2f} {:7.1f}% {:>11}  {}\n", printable(row.workload), width,
            who, row.bestMs, 1e-3 * static_cast<double>(row.items) / row.bestMs,
            100 * best / row.bestMs, row.launch ? "-" : fmt::format("{:.0f}%", 100 * row.lanesBusy),
            row.correct ? "right" : "WRONG");
        if (row.profile) text += profileText(*row.profile);
    }
    return text;
}

int runBench(BenchOptions options) {
    if (options.items == 0u && options.scenes.empty()) {
        throw Error(ErrorCode::InvalidArgument, "--items 0 leaves nothing to do without a scene");
    }
    if (options.schedulers.empty()) {
        options.schedulers = {Scheduler::Pool, Scheduler::Grid, Scheduler::Global,
                              Scheduler::Manager};
    }
    const gpu::Device device(options.device);
    chooseTraversals(options, device.adapter());
    // Scenes come first, so that a wrong name is found before the wait.
    std::vector<Scene> scenes;
    scenes.reserve(options.scenes.size());
    for (const auto& path : options.scenes) scenes.push_back(Scene::load(path, options.job.load));

    std::vector<BenchRow> rows = benchItems(device, options);
    for (size_t i = 0; i < scenes.size(); ++i) {
        const auto more = benchScene(device, options.scenes[i].string(), scenes[i], options);
        rows.insert(rows.end(), more.begin(), more.end());
    }
    printResult(options.json ? toJson(device.info(), rows) : benchTable(device.info(), rows));
    return std::ranges::all_of(rows, &BenchRow::correct) ? Done : CheckFailed;
}

std::vector<OptionGroup> benchOptionGroups(BenchOptions& into) {
    const auto addTraversal = [&into](const std::string& text) {
        into.traversals.push_back(Traversal(parseChoice(text, findSetting("traversal").words)));
    };
    const auto addLaunch = [&into](const std::string& text) {
        into.launches.push_back(parseLaunch(text));
    };
    const auto addScheduler = [&into](const std::string& text) {
        into.schedulers.push_back(Scheduler(parseChoice(text, pool::kSchedulerNames)));
    };
    return {
        {"Options",
         {{.name = "input",
           .valueName = "SCENE...",
           .help = "Scenes to time after the made-up items",
           .set = [&into](const std::string& text) { into.scenes.emplace_back(text); },
           .positional = true,
           .repeats = true},
          deviceOption("auto (default), gpu, or an index, name or UUID", verbatim(into.device)),
          {"items", "N", "Made-up items a run; 0 for none (default: 2^25, or 2^17 in software)",
           whole(into.items, {0, pool::SelfTest::kMaxItems})},
          {"runs", "N", "Timed runs, of which the best counts (default: 5)",
           whole(into.runs, {1, 1000})},
          flagOption("json", "Print JSON", into.json)}},
        {"Pool",
         {{.name = "scheduler",
           .valueName = "NAME",
           .help = "pool, grid, global or manager; may repeat (default: all)",
           .set = addScheduler,
           .repeats = true,
           .words = pool::kSchedulerNames},
          {"batch", "N", "Items a batch", whole(into.batchSize, {1, 1 << 20})},
          {"chunk", "N", "Batches a chunk",
           whole(into.chunkBatches, {1, pool::kPoolMaxCursor - kLargestWorkgroup})},
          {"workgroups", "N", "Persistent workgroups", whole(into.workgroups, {1, 65535})},
          {"workgroup-size", "N", "Lanes a workgroup",
           whole(into.workgroupSize, {1, kLargestWorkgroup})}}},
        {"Traversal of scenes",
         {{.name = "traversal",
           .valueName = "NAME",
           .help = "compute or driver; may repeat (default: all that are offered)",
           .set = addTraversal,
           .repeats = true,
           .words = findSetting("traversal").words},
          {"wavefront", "on|off", "Shade in a kernel apart (default: where shading is dear)",
           [&into](const std::string& text) { into.wavefront = parseChoice(text, kOffOn) == 1; }},
          {.name = "launch",
           .valueName = "P,S,C",
           .help = "The driver's paths a lane, their spread and columns; may repeat",
           .set = addLaunch,
           .repeats = true}}},
        {"Scenes",
         {{"size", "WxH", "In pixels (default: 1920x1080, or 160x90 in software)",
           optionOf(findSetting("size"), into.job).set},
          {"spp", "N", "Samples a pixel and run (default: 32, or 4 in software)",
           whole(into.samples, {1, 1 << 16})},
          optionOf(findSetting("bounces"), into.job),
          optionOf(findSetting("clay"), into.job),
          optionOf(findSetting("flat-shading"), into.job),
          optionOf(findSetting("allow"), into.job),
          optionOf(findSetting("confine"), into.job),
          flagOption("profile", "Also count the work, the busy lanes and the time of each phase",
                     into.profile)}},
    };
}

}  // namespace

Command benchCommand() {
    const auto options = std::make_shared<BenchOptions>();
    return {"bench", "Time schedulers and traversals on made-up items and on scenes",
            kBenchExamples, benchOptionGroups(*options), [options] { return runBench(*options); }};
}

}  // namespace raypool::cli
