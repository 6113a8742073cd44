#include <fmt/core.h>

#include <memory>

#include "api/picture_files.hpp"
#include "batch/parts.hpp"
#include "cli/borrowed_options.hpp"
#include "cli/outputs.hpp"
#include "cli/render_options.hpp"
#include "cli/terminal.hpp"
#include "cli/values.hpp"
#include "render/exposure.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kMergeExamples = R"(  raypool render room.glb -o a.exr --spp 512
  raypool render room.glb -o b.exr --spp 512 --first-sample 512
  raypool merge a.exr b.exr -o room.png)";

struct MergeOptions {
    std::vector<std::filesystem::path> parts;
    RenderOptions render;  // only those of the output
};

void checkBackground(const RenderOptions& options, const batch::Description& parts) {
    if (options.display.background &&
        (!parts.contains("--transparent") || parts.contains("--background"))) {
        throw Error(ErrorCode::InvalidArgument,
                    "--background needs parts that were rendered with --transparent");
    }
    if (parts.contains("--background") && !api::siblingExr(options.output).empty()) {
        say("warning: ",
            "the tone curve changes the parts' background; to keep it exact, render "
            "them with --transparent and merge with --background");
    }
}

int runMerge(const MergeOptions& given) {
    RenderOptions options = given.render;
    std::vector<FileRole> inputs;
    inputs.reserve(given.parts.size());
    for (const auto& part : given.parts) inputs.push_back({"a part", part});
    const std::filesystem::path sibling = api::siblingExr(options.output);
    checkOutputs({{"the picture", options.output}}, inputs);
    if (options.denoise) checkDenoiser();

    auto [picture, description, samples] = batch::mergeParts(given.parts);
    if (!picture.channels.empty()) checkOutputs({{"the AOVs' file", sibling}}, inputs);
    checkBackground(options, description);
    if (options.denoise || options.display.background) picture.attributes.clear();  // no part now
    if (options.denoise) picture = denoise(std::move(picture));
    if (options.autoExposure)
        options.display.exposureStops = render::meterExposure(picture, nullptr);
    api::writePicture(options.output, picture, options.display);
    if (!options.quiet) say("", fmt::format("wrote {}: {} spp", options.output.string(), samples));
    return Done;
}

}  // namespace

Command mergeCommand() {
    const auto options = std::make_shared<MergeOptions>();
    OptionGroup group{
        "Options",
        {filesArgument("parts", "PART...", "EXR files from render or merge", options->parts)}};
    group.options[0].required = true;
    std::vector<OptionGroup> renders = renderOptionGroups(options->render);
    for (const char* name : {"output", "exposure", "tonemap", "background", "denoise", "quiet"}) {
        group.options.push_back(optionNamed(renders, name));
    }
    return {"merge",
            "Combine renders of different samples into one picture",
            kMergeExamples,
            {group},
            [options] { return runMerge(*options); }};
}

}  // namespace raypool::cli
