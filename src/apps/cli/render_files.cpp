#include "apps/cli/render_files.hpp"

#include <fmt/core.h>

#include "api/aovs.hpp"
#include "api/picture_files.hpp"
#include "apps/cli/outputs.hpp"
#include "core/files.hpp"
#include "core/reports.hpp"

namespace raypool::cli {
namespace {

bool wantsAovs(const RenderOptions& options) {
    return !api::namesOf(options.settings.aovs).empty();
}

std::vector<FileRole> outputsOf(const RenderOptions& options,
                                const std::filesystem::path& checkpoint) {
    const std::filesystem::path sibling = api::siblingExr(options.output);
    return {{"the picture", options.output},
            {"the AOVs' file", wantsAovs(options) ? sibling : ""},
            {"--stats", options.stats},
            {"--trace", options.trace},
            {"--checkpoint", checkpoint}};
}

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

}  // namespace

api::PictureTarget targetOf(const RenderOptions& options, bool hasAovs,
                            std::vector<std::filesystem::path> inputs) {
    return {options.output,  !options.outputIsFromConfig, hasAovs,
            options.display, options.autoExposure,        std::move(inputs)};
}

void checkRenderFiles(const RenderOptions& options, const std::filesystem::path& checkpoint) {
    checkOutputs(outputsOf(options, checkpoint), {{"the scene", options.input},
                                                  {"the environment", options.environmentFile},
                                                  {"the config file", options.config}});
}

api::PictureTarget checkRenderFiles(const RenderOptions& options,
                                    const std::filesystem::path& checkpoint,
                                    const SceneInfo& scene) {
    checkSideFilesAreKept(outputsOf(options, checkpoint), scene);
    checkReport(options.stats, ReportKind::Stats, options.statsIsFromConfig);
    checkReport(options.trace, ReportKind::Trace, options.traceIsFromConfig);
    api::PictureTarget target = targetOf(options, wantsAovs(options), scene.sideFiles);
    target.inputs.push_back(options.environmentFile);
    api::checkPictureTarget(target);
    return target;
}

void checkWrittenAsAsked(const api::PictureTarget& target, const std::filesystem::path& written) {
    if (written == target.path) return;
    throw Error(ErrorCode::CannotWrite,
                fmt::format("another file has come in the way of '{}', so the picture is in '{}'",
                            target.path.string(), written.string()));
}

}  // namespace raypool::cli
