// How fast each scheduler and traversal traces a scene.
#include "apps/bench/measures.hpp"
#include "raypool/scene_file.hpp"
#include "raypool/shots.hpp"

namespace raypool::bench {
namespace {

// Rounding sends a rare path another way, so pictures may differ by this share of their noise.
constexpr double kShareOfNoise = 1e-3;
constexpr double kRoundingRelativeMse = 1e-10;
// The driver's rays also start a little further off.
constexpr double kDriversShareOfNoise = 0.1;

// A GPU slows its clocks while it waits for a compiler, and takes a while to come back.
void wakeDevice(Renderer& renderer, uint32_t samples) {
    constexpr double kWakeMs = 400;
    for (uint32_t run = 0; run < 100 && tuning::deviceMs(renderer) < kWakeMs; ++run)
        renderer.addSamples(samples);
}

void timeRuns(Renderer& renderer, uint32_t samples, uint32_t runs, Row& row) {
    for (uint32_t run = 0; run < runs; ++run) {
        const double msBefore = tuning::deviceMs(renderer);
        const uint64_t submitsBefore = renderer.stats().submits;
        renderer.addSamples(samples);
        row.addRun(tuning::deviceMs(renderer) - msBefore, renderer.stats().submits - submitsBefore);
    }
}

}  // namespace

std::vector<Row> timeScene(Renderer& renderer, const std::string& name, const Scene& scene,
                           const Options& options) {
    const bool software = isSoftware(renderer);
    const uint32_t samples = options.samples.value_or(software ? 4 : 32);
    Job job = options.job;
    applySceneSettings(job, scene);
    // Every row must trace the same paths, and only that is timed.
    job.settings.noise.reset();
    job.settings.denoise = false;
    if (!job.isGiven("size")) job.set("size", software ? "160x90" : "1920x1080");
    const Camera camera = chooseShot(job, scene).camera;
    RenderSettings& settings = job.settings;
    if (!job.environmentFile.empty()) settings.environment = loadEnvironment(job.environmentFile);
    if (!settings.environment) settings.environment = environmentFor(scene);
    const tuning::Retake retake = [&] {
        renderer.restart(camera, settings);
        renderer.addSamples(samples);
    };

    settings.traversal = options.schedulers.empty() ? Traversal::Driver : Traversal::Compute;
    tuning::expectTraversal(renderer, settings.traversal);
    const Stopwatch building;
    renderer.setScene(scene, {.tree = TreeBuilder::Host, .flatten = true});
    const double buildMs = 1000 * building.seconds();
    std::vector<Row> rows;
    Image first;
    for (size_t i = 0; i < options.schedulers.size() + options.launches.size(); ++i) {
        Row row{{.workload = name, .items = uint64_t{samples} * settings.width * settings.height}};
        row.buildMs = buildMs;
        tuning::Knobs knobs = knobsOf(options);
        knobs.adjustShape = [&row, adjust = knobs.adjustShape](pool::Shape& shape) {
            adjust(shape);
            row.shape = shape;
        };
        if (i < options.schedulers.size()) {
            settings.scheduler = options.schedulers[i];
        } else {
            settings.traversal = Traversal::Driver;
            settings.scheduler = Scheduler::Auto;
            row.byDriver = row.wavefront = true;
            knobs.launch = row.launch = options.launches[i - options.schedulers.size()];
        }
        tuning::setKnobs(renderer, knobs);
        const Stopwatch compiling;
        renderer.restart(camera, settings);
        row.compileMs = 1000 * compiling.seconds();
        if (!software) wakeDevice(renderer, samples);
        retake();  // teaches the pacer
        const Image early = renderer.image();
        timeRuns(renderer, samples, options.runs, row);
        const Image picture = renderer.image();
        if (rows.empty()) first = picture;
        const double noise = compareImages(early, picture).relativeMse;
        row.correct =
            compareImages(picture, first).relativeMse <=
            (row.byDriver ? kDriversShareOfNoise : kShareOfNoise) * noise + kRoundingRelativeMse;

        if (!row.byDriver) {
            row.wavefront = tuning::usesWavefront(renderer);
            if (options.profile) row.profile = tuning::profileOf(renderer, retake, row);
            row.lanesBusy = tuning::lanesBusy(renderer, retake);
        }
        tuning::setKnobs(renderer, {});  // those refer to the row
        rows.push_back(row);
    }
    return rows;
}

}  // namespace raypool::bench
