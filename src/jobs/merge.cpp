#include <fmt/format.h>

#include "jobs/choices.hpp"
#include "jobs/messages.hpp"
#include "jobs/parts.hpp"
#include "jobs/picture_target.hpp"
#include "raypool/outputs.hpp"
#include "raypool/run.hpp"
#include "render/exposure.hpp"

namespace raypool {
namespace jobs {
namespace {

void checkBackground(const Job& job, const Description& parts, const Listener& listener) {
    const bool hasBackground = parts.contains(keyOf("background"));
    refuseIf(job.display.background && (hasBackground || !parts.contains(keyOf("transparent"))),
             "‹background› needs parts that were rendered with ‹transparent›");
    if (hasBackground && !job.output.empty() && !siblingExr(job.output).empty()) {
        listener.onMessage(Tone::Warning,
                           "the tone curve changes the parts' background; to keep it exact, render "
                           "them with ‹transparent› and merge with ‹background›");
    }
}

PictureTarget checkMergedOutput(const Job& job, const Merged& merged,
                                const std::vector<FileRole>& parts) {
    const std::filesystem::path sibling = siblingExr(job.output);
    const bool hasAovs = !merged.picture.channels.empty();
    if (hasAovs) checkOutputs({{"the AOVs' file", sibling}}, parts);
    // A shell's `part*.exr`, with the output's name forgotten, names the first part as the output.
    if (sibling.empty() && isAnotherPart(job.output, merged)) {
        throw Error(ErrorCode::CannotWrite,
                    fmt::format("cannot write '{}': it is another part of this picture, whose "
                                "samples would be lost; choose another output, or remove it",
                                job.output.string()));
    }
    return targetOf(job, {hasAovs}, job.parts);
}

}  // namespace
}  // namespace jobs

Rendered runMerge(const Job& given, const Listener& listener) {
    using namespace jobs;
    checkJob(given);
    refuseIf(given.parts.empty(), "the job names no parts");
    Job job = given;
    const bool writes = !job.output.empty();
    std::vector<FileRole> parts;
    parts.reserve(job.parts.size());
    for (const auto& part : job.parts) parts.push_back({"a part", part});
    if (writes) siblingExr(job.output);  // refuses an unknown format
    checkOutputs({{"the picture", job.output}}, parts);
    if (job.settings.denoise) checkDenoiser();

    Merged merged = mergeParts(job.parts);
    const PictureTarget target = writes ? checkMergedOutput(job, merged, parts) : PictureTarget{};
    checkBackground(job, merged.label.settings, listener);
    takeChoices(job, merged.label.look);

    Rendered rendered{.display = job.display, .stats = {.samplesPerPixel = merged.samples}};
    Image& picture = rendered.pictures.emplace_back(std::move(merged.picture));
    if (job.settings.denoise || job.display.background) picture.attributes.clear();  // no part now
    if (job.settings.denoise) picture = denoise(std::move(picture));
    if (job.autoExposure) rendered.display.exposureStops = render::meterExposure(picture, nullptr);
    if (!writes) return rendered;
    rendered.written = writeToTarget(target, picture, rendered.display, Completion::Finished);
    checkWrittenAsAsked(target, rendered.written);
    for (const std::string& loss : lossesOf(target.aovs, job.output, picture, rendered.display))
        tell(job, listener, Tone::Warning, loss);
    tell(job, listener, Tone::Note,
         fmt::format("wrote {}: {} spp", job.output.string(), merged.samples));
    return rendered;
}

}  // namespace raypool
