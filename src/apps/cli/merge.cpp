#include <fmt/core.h>

#include <memory>

#include "api/picture_files.hpp"
#include "apps/cli/borrowed_options.hpp"
#include "apps/cli/choices.hpp"
#include "apps/cli/outputs.hpp"
#include "apps/cli/render_files.hpp"
#include "apps/cli/render_options.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"
#include "batch/parts.hpp"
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

// `merge -o part*.exr`, with the output's name forgotten, names the first part.
void checkNoPartIsLost(const std::filesystem::path& output, const batch::Merged& merged) {
    if (!api::siblingExr(output).empty() || !batch::isAnotherPart(output, merged)) return;
    throw Error(ErrorCode::CannotWrite,
                fmt::format("cannot write '{}': it is another part of this picture, whose samples "
                            "would be lost; choose another output, or remove it",
                            output.string()));
}

int runMerge(const MergeOptions& given) {
    RenderOptions options = given.render;
    std::vector<FileRole> inputs;
    inputs.reserve(given.parts.size());
    for (const auto& part : given.parts) inputs.push_back({"a part", part});
    const std::filesystem::path sibling = api::siblingExr(options.output);
    checkOutputs({{"the picture", options.output}}, inputs);
    if (options.denoise) checkDenoiser();

    batch::Merged merged = batch::mergeParts(given.parts);
    Image& picture = merged.picture;
    if (!picture.channels.empty()) checkOutputs({{"the AOVs' file", sibling}}, inputs);
    checkNoPartIsLost(options.output, merged);
    const api::PictureTarget target = targetOf(options, !picture.channels.empty(), given.parts);
    api::checkPictureTarget(target);
    checkBackground(options, merged.label.settings);

    takeChoices(options, merged.label.look);
    if (options.denoise || options.display.background) picture.attributes.clear();  // no part now
    if (options.denoise) picture = denoise(std::move(picture));
    if (options.autoExposure)
        options.display.exposureStops = render::meterExposure(picture, nullptr);
    checkWrittenAsAsked(
        target, api::writeToTarget(target, picture, options.display, api::Completion::Finished));
    if (!options.quiet)
        say("", fmt::format("wrote {}: {} spp", options.output.string(), merged.samples));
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
