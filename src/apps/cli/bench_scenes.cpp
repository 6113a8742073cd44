#include "api/default_environment.hpp"
#include "api/scene_data.hpp"
#include "apps/cli/bench.hpp"
#include "apps/cli/bench_profile.hpp"
#include "core/stopwatch.hpp"
#include "render/path_tracer.hpp"

namespace raypool::cli {
namespace {

// Rounding sends a rare path another way, so pictures may differ by this share of their noise.
constexpr double kShareOfNoise = 1e-3;
constexpr double kRoundingRelativeMse = 1e-10;
// The driver's rays also start a little further off, and it may pick another of coincident faces.
constexpr double kDriversShareOfNoise = 0.1;

// A GPU slows its clocks while it waits for a compiler, and takes a while to come back.
void wakeDevice(render::PathTracer& tracer, uint32_t samples) {
    constexpr double kWakeMs = 400;
    for (uint32_t run = 0; run < 100 && tracer.runStats().deviceMs < kWakeMs; ++run)
        tracer.addSamples(samples);
}

void timeRuns(render::PathTracer& tracer, uint32_t samples, uint32_t runs, BenchRow& row) {
    for (uint32_t run = 0; run < runs; ++run) {
        const pool::RunStats before = tracer.runStats();
        tracer.addSamples(samples);
        const pool::RunStats& after = tracer.runStats();
        row.addRun(after.deviceMs - before.deviceMs, after.submits - before.submits);
    }
}

}  // namespace

std::vector<BenchRow> benchScene(const gpu::Device& device, const std::string& name,
                                 const Scene& scene, const BenchOptions& options) {
    const bool software = device.adapter().isSoftware();
    const uint32_t samples = options.samples.value_or(software ? 4 : 32);
    Job job = options.job;
    if (!job.isGiven("size")) job.set("size", software ? "160x90" : "1920x1080");
    const Shot view = chooseShot(job, scene);
    RenderSettings settings = job.settings;
    settings.environment = api::defaultEnvironment(scene);

    const Stopwatch building;
    render::PathTracer tracer(device, scene.data().posedWorld(), {.tree = TreeBuilder::Host});
    const double buildMs = 1000 * building.seconds();
    std::vector<BenchRow> rows;
    Image first;
    for (size_t i = 0; i < options.schedulers.size() + options.launches.size(); ++i) {
        BenchRow row{.workload = name,
                     .items = uint64_t{samples} * settings.width * settings.height};
        render::Tuning tuning{.adjustShape = [&](pool::Shape& shape) {
            options.adjust(shape);
            row.shape = shape;
        }};
        tuning.wavefront = options.wavefront;
        if (i < options.schedulers.size()) {
            settings.scheduler = options.schedulers[i];
        } else {
            settings.traversal = Traversal::Driver;
            tuning.launch = row.launch = options.launches[i - options.schedulers.size()];
        }
        const Stopwatch compiling;
        tracer.restart(view.camera, settings, tuning);
        const double compileMs = 1000 * compiling.seconds();
        if (!software) {
            wakeDevice(tracer, samples);
            tracer.restart(view.camera, settings, tuning);
        }
        tracer.addSamples(samples);  // teaches the pacer
        const Image early = tracer.image();
        timeRuns(tracer, samples, options.runs, row);
        const Image picture = tracer.image();
        if (rows.empty()) first = picture;
        const double noise = compareImages(early, picture).relativeMse;
        row.correct =
            compareImages(picture, first).relativeMse <=
            (row.launch ? kDriversShareOfNoise : kShareOfNoise) * noise + kRoundingRelativeMse;

        if (!row.launch) {
            row.wavefront = tracer.integrator().usesWavefront();
            const Retake retake{tracer, view.camera, settings, tuning, samples};
            if (options.profile) {
                Profile& profile = row.profile.emplace(profileOf(device, retake, row));
                profile.buildMs = buildMs;
                profile.compileMs = compileMs;
            }
            row.lanesBusy = meanOverlay(retake, interop::kOverlayLanesBusy).x;
        }
        rows.push_back(row);
    }
    return rows;
}

}  // namespace raypool::cli
