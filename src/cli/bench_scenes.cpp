#include "api/default_environment.hpp"
#include "api/scene_data.hpp"
#include "cli/bench.hpp"
#include "render/path_tracer.hpp"

namespace raypool::cli {
namespace {

// Rounding sends a rare path another way. Other samples altogether give about 1 / samples.
constexpr double kSameRelativeMseTimesSamples = 1e-3;

double meanOfRed(const Image& picture) {
    double sum = 0;
    for (size_t i = 0; i < picture.rgba.size(); i += 4) sum += picture.rgba[i];
    return sum / picture.width / picture.height;
}

void timeRuns(render::PathTracer& tracer, uint32_t samples, uint32_t runs, BenchRow& row) {
    tracer.addSamples(samples);  // teaches the pacer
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
    ViewOptions viewOptions = options.view;
    if (!viewOptions.size) viewOptions.size = software ? std::pair(160, 90) : std::pair(1920, 1080);
    const View view = chooseView(viewOptions, scene);
    RenderSettings settings{.width = view.width, .height = view.height, .bounces = options.bounces};
    settings.environment = api::defaultEnvironment(scene.info());

    render::PathTracer tracer(device, scene.data().world);
    std::vector<BenchRow> rows;
    Image first;
    for (const Scheduler scheduler : options.schedulers) {
        BenchRow row{.workload = name, .items = uint64_t{samples} * view.width * view.height};
        render::Tuning tuning{.adjustShape = [&](pool::Shape& shape) {
            options.adjust(shape);
            row.shape = shape;
        }};
        settings.scheduler = scheduler;
        tracer.restart(view.camera, settings, tuning);
        timeRuns(tracer, samples, options.runs, row);
        if (rows.empty()) first = tracer.image();
        row.correct = compareImages(tracer.image(), first).relativeMse * samples <=
                      kSameRelativeMseTimesSamples;

        tuning.overlay = interop::kOverlayLanesBusy;
        tracer.restart(view.camera, settings, tuning);
        tracer.addSamples(samples);
        row.lanesBusy = meanOfRed(tracer.image());
        rows.push_back(row);
    }
    return rows;
}

}  // namespace raypool::cli
