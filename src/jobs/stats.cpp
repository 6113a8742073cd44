#include "jobs/stats.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "core/reports.hpp"
#include "jobs/picture_target.hpp"
#include "raypool/error.hpp"

namespace raypool::jobs {
namespace {

void checkReport(const std::filesystem::path& path, ReportKind kind, bool isFromConfig) {
    if (path.empty()) return;
    checkReportWritable(path, kind);
    // A user may make an empty file to receive a report, but it can also be a marker.
    std::error_code missing;
    if (isFromConfig && is_regular_file(path, missing) && !isStream(path) && is_empty(path)) {
        throw Error(ErrorCode::CannotWrite,
                    fmt::format("cannot write '{}': only the config file names it, and it is not "
                                "a report of raypool's",
                                path.string()));
    }
}

// Names from files may hold anything. ASCII output is safe on a terminal too.
void writeJson(const Job& job, const nlohmann::ordered_json& json) {
    constexpr auto kReplace = nlohmann::ordered_json::error_handler_t::replace;
    writeReport(job.stats, ReportKind::Stats,
                json.dump(2, ' ', /*ensure_ascii=*/true, kReplace) + '\n');
}

double meanOfRgb(const Image& picture) {
    double sum = 0;
    for (size_t i = 0; i < picture.rgba.size(); ++i) {
        if (i % 4 != 3) sum += picture.rgba[i];
    }
    return sum / (3.0 * picture.width * picture.height);
}

}  // namespace

void checkReports(const Job& job) {
    checkReport(job.stats, ReportKind::Stats, isFromConfig(job, "stats"));
    checkReport(job.trace, ReportKind::Trace, isFromConfig(job, "trace"));
}

void writeStats(const Job& job, const DeviceInfo& device, const Rendered& rendered,
                const Timings& seconds, const Description& chosen) {
    if (job.stats.empty()) return;
    const Image& picture = rendered.pictures.front();
    const RenderStats& stats = rendered.stats;
    const bool isReference = device.type == "cpu";
    const bool hasPool =
        !isReference && (stats.traversal == Traversal::Compute || device.rayTracing == "queries");
    Job used = job;
    used.settings.scheduler = stats.scheduler;
    used.settings.traversal = stats.traversal;
    std::vector<std::string> keys;
    for (const auto& choice : chosen) keys.push_back(choice.first);
    writeJson(job, {
                       {"device", device.name},
                       {"scheduler", hasPool ? used.text("scheduler") : "none"},
                       {"traversal", isReference ? "none" : used.text("traversal")},
                       {"width", picture.width},
                       {"height", picture.height},
                       {"samples_per_pixel", stats.samplesPerPixel},
                       {"interrupted", rendered.interrupted},
                       {"paths", stats.paths},
                       {"rays", stats.rays},
                       {"mean", meanOfRgb(picture)},
                       {"exposure", rendered.display.exposureStops},
                       {"tonemap", job.text("tonemap")},
                       {"env", job.text("env")},
                       {"env_strength", job.settings.environmentStrength},
                       {"light_scale", job.load.lightScale.value_or(1)},
                       {"chosen", keys},
                       {"nonfinite_samples", stats.nonfiniteSamples},
                       {"unfinished_pixels", stats.unfinishedPixels},
                       {"tree", stats.tree.onDevice ? "device" : "host"},
                       {"tree_bytes", stats.tree.bytes},
                       {"submits", stats.submits},
                       {"longest_submit_ms", stats.longestSubmitMs},
                       {"seconds",
                        {{"load", seconds.load},
                         {"build", seconds.build},
                         {"tree", stats.tree.seconds},
                         {"look", seconds.look},
                         {"render", seconds.render},
                         {"denoise", stats.denoiseSeconds},
                         {"total", seconds.total}}},
                   });
}

void writeStats(const Job& job, const std::string& device, const BatchResult& result) {
    if (job.stats.empty()) return;
    writeJson(job,
              {
                  {"device", device},
                  {"pictures", result.rendered},
                  {"pictures_kept", result.kept},
                  {"failed_scenes", result.failedScenes},
                  {"interrupted", result.interrupted},
                  {"pictures_per_second", static_cast<double>(result.rendered) / result.seconds},
                  {"seconds", {{"total", result.seconds}}},
              });
}

}  // namespace raypool::jobs
