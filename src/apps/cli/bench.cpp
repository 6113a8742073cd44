#include "apps/bench/bench.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "apps/cli/command.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"

namespace raypool::cli {
namespace {

constexpr std::array<std::string_view, 2> kOffOn{"off", "on"};

constexpr const char* kBenchExamples = R"(  raypool bench
  raypool bench room.glb model.obj --items 0 --json
  raypool bench --scheduler pool --scheduler global --batch 64 --chunk 4)";

std::array<uint32_t, 3> parseLaunch(const std::string& text) {
    const std::vector<double> numbers =
        parseFields(text, {{"SLOTS", {1, 1024}}, {"SPREAD", {1, 1024}}, {"COLUMNS", {0, 65536}}});
    if (std::ranges::any_of(numbers, [](double n) { return n != static_cast<uint32_t>(n); }))
        throw Error(ErrorCode::InvalidArgument, "expected whole numbers");
    return {static_cast<uint32_t>(numbers[0]), static_cast<uint32_t>(numbers[1]),
            static_cast<uint32_t>(numbers[2])};
}

int runBench(const bench::Options& options) {
    const bench::Report report = bench::run(options);
    printResult(report.text);
    return report.passed ? Done : CheckFailed;
}

std::vector<OptionGroup> benchOptionGroups(bench::Options& into) {
    const auto addTraversal = [&into](const std::string& text) {
        into.traversals.push_back(Traversal(parseChoice(text, findSetting("traversal").words)));
    };
    const auto addLaunch = [&into](const std::string& text) {
        into.launches.emplace_back(parseLaunch(text));
    };
    const auto addScheduler = [&into](const std::string& text) {
        into.schedulers.push_back(Scheduler(parseChoice(text, findSetting("scheduler").words)));
    };
    return {
        {"Options",
         {{.name = "input",
           .valueName = "SCENE...",
           .help = "Scenes to time after the made-up items",
           .set = [&into](const std::string& text) { into.scenes.emplace_back(text); },
           .positional = true,
           .repeats = true},
          deviceOption("auto (default), gpu, or an index, name or UUID", verbatim(into.job.device)),
          {"items", "N", "Made-up items a run; 0 for none (default: 2^25, or 2^17 in software)",
           whole(into.items, {0, 1.0 * bench::kMostItems})},
          {"runs", "N", "Timed runs, of which the best counts (default: 5)",
           whole(into.runs, {1, 1000})},
          flagOption("json", "Print JSON", into.json)}},
        {"Pool",
         {{.name = "scheduler",
           .valueName = "NAME",
           .help = "pool, grid, global, manager or auto; may repeat (default: the first four)",
           .set = addScheduler,
           .repeats = true,
           .words = findSetting("scheduler").words},
          {"batch", "N", "Items a batch", whole(into.batchSize, {1, 1 << 20})},
          {"chunk", "N", "Batches a chunk",
           whole(into.chunkBatches, {1, 1.0 * bench::kMostChunkBatches})},
          {"workgroups", "N", "Persistent workgroups", whole(into.workgroups, {1, 65535})},
          {"workgroup-size", "N", "Lanes a workgroup",
           whole(into.workgroupSize, {1, bench::kLargestWorkgroup})}}},
        {"Traversal of scenes",
         {{.name = "traversal",
           .valueName = "NAME",
           .help = "compute, driver or auto; may repeat (default: all that are offered)",
           .set = addTraversal,
           .repeats = true,
           .words = findSetting("traversal").words},
          {"wavefront", "on|off", "Shade in a kernel apart (default: where shading is dear)",
           [&into](const std::string& text) { into.wavefront = parseChoice(text, kOffOn) == 1; }},
          {.name = "launch",
           .valueName = "P,S,C",
           .help = "Use a ray-tracing pipeline with P slots a lane, spread over S; may repeat",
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
          {"objects", "N", "Add this many to time edits; 0 for none (default: 1000)",
           whole(into.objects, {0, 1e6})},
          flagOption("profile", "Also count the work, the busy lanes and the time of each phase",
                     into.profile)}},
    };
}

}  // namespace

Command benchCommand() {
    const auto options = std::make_shared<bench::Options>();
    return {"bench", "Time schedulers and traversals on made-up items and on scenes, and edits",
            kBenchExamples, benchOptionGroups(*options), [options] { return runBench(*options); }};
}

}  // namespace raypool::cli
