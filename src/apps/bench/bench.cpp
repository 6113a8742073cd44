#include "apps/bench/bench.hpp"

#include <algorithm>

#include "apps/bench/measures.hpp"
#include "raypool/error.hpp"

namespace raypool::bench {

void chooseTraversals(Options& options, const Renderer& renderer) {
    if (options.schedulers.empty()) {
        options.schedulers = {Scheduler::Pool, Scheduler::Grid, Scheduler::Global,
                              Scheduler::Manager};
    }
    std::ranges::replace(options.traversals, Traversal::Auto,
                         tuning::prefersDriver(renderer) ? Traversal::Driver : Traversal::Compute);
    const auto isNamed = [&](Traversal t) { return std::ranges::count(options.traversals, t) > 0; };
    const bool isAsked = isNamed(Traversal::Driver) || !options.launches.empty();
    if (isAsked || (options.traversals.empty() && renderer.device().rayTracing != "none")) {
        const std::optional<tuning::Launch> usual = tuning::usualLaunch(renderer);
        if (options.launches.empty()) options.launches = {usual};
    }
    if (!options.traversals.empty() && !isNamed(Traversal::Compute)) options.schedulers.clear();
}

uint32_t usualItems(const Renderer& renderer) {
    return isSoftware(renderer) ? 1u << 17 : kMostItems;
}

uint64_t usualItemsToCheck(const Renderer& renderer) {
    return isSoftware(renderer) ? 1'000'000 : 50'000'000;
}

const uint32_t kMostItems = pool::SelfTest::kMaxItems;
const uint32_t kMostChunkBatches = pool::kPoolMaxCursor - kLargestWorkgroup;

tuning::Knobs knobsOf(const Options& options) {
    const auto adjust = [&options](pool::Shape& shape) {
        shape.batchSize = options.batchSize.value_or(shape.batchSize);
        shape.chunkBatches = options.chunkBatches.value_or(shape.chunkBatches);
        shape.workgroups = options.workgroups.value_or(shape.workgroups);
        shape.workgroupSize = options.workgroupSize.value_or(shape.workgroupSize);
    };
    return {adjust, options.wavefront};
}

Environment environmentFor(const Scene& scene) {
    const bool hasLights = scene.info().lamps > 0 || scene.info().emissiveTriangles > 0;
    return hasLights ? uniformEnvironment(0, 0, 0) : studioEnvironment();
}

Report run(Options options) {
    if (options.items == 0u && options.scenes.empty())
        throw Error(ErrorCode::InvalidArgument, "--items 0 leaves nothing to do without a scene");
    Renderer renderer(options.job.device);
    chooseTraversals(options, renderer);
    // Scenes come first, so that a wrong name is found before the wait.
    std::vector<Scene> scenes;
    scenes.reserve(options.scenes.size());
    for (const auto& path : options.scenes) scenes.push_back(Scene::load(path, options.job.load));

    Results results;
    const uint32_t items = options.items.value_or(usualItems(renderer));
    if (items > 0) {
        for (const tuning::Timing& timing :
             tuning::timeItems(renderer, options.schedulers, knobsOf(options), items, options.runs))
            results.rows.push_back({timing});
    }
    for (size_t i = 0; i < scenes.size(); ++i) {
        const std::string name = options.scenes[i].string();
        const std::vector<Row> rows = timeScene(renderer, name, scenes[i], options);
        results.rows.insert(results.rows.end(), rows.begin(), rows.end());
        if (options.objects > 0)
            results.edits.push_back(timeEdits(renderer, name, scenes[i], options));
    }
    const DeviceInfo& device = renderer.device();
    return {device, options.json ? toJson(device, results) : toTable(device, results),
            std::ranges::all_of(results.rows, &Row::correct)};
}

Report checkPool(const std::string& device, std::optional<uint64_t> items, bool json) {
    const Renderer renderer(device);
    const pool::CheckReport report =
        tuning::checkPool(renderer, items.value_or(usualItemsToCheck(renderer)));
    return {renderer.device(), json ? toJson(renderer.device(), report) : toTable(report),
            report.passed()};
}

}  // namespace raypool::bench
