#include "raypool/job.hpp"

#include <fmt/format.h>

#include "api/checks.hpp"
#include "api/settings/table.hpp"
#include "core/letters.hpp"
#include "image/lossy.hpp"
#include "jobs/messages.hpp"
#include "raypool/run.hpp"

namespace raypool {
namespace {

using jobs::refuseIf;

void checkOneWay(const Job& job) {
    const Setting* first = nullptr;
    for (const Setting& row : allSettings()) {
        if (row.way.empty() || row.write(job).empty()) continue;
        if (first == nullptr) first = &row;
        refuseIf(row.way != first->way,
                 fmt::format("‹{}› cannot be used with ‹{}›: choose {} or {}", first->name,
                             row.name, first->way, row.way));
    }
}

void checkPlacedCamera(const ViewOptions& view) {
    if (!view.eye && !view.target && !view.up) return;
    refuseIf(!view.eye || !view.target, view.up ? "‹up› needs both ‹eye› and ‹target›"
                                                : "placing a camera takes both ‹eye› and ‹target›");
    try {
        api::checkCamera({*view.eye, *view.target, view.up.value_or(Camera().up)});
    } catch (const Error& cause) {
        throw Error(cause.code(), fmt::format("‹eye›, ‹target› and ‹up›: {}", cause.what()));
    }
}

void checkRig(const CameraRig& rig, const LoadOptions& load) {
    refuseIf(rig.turntable && rig.sphere, "‹turntable› cannot be used with ‹sphere›");
    refuseIf(rig.spin == Spin::Object && !rig.turntable, "‹spin=object› needs ‹turntable›");
    refuseIf(rig.frames && load.atSeconds, "‹frames› cannot be used with ‹at›");
    refuseIf(rig.allVariants && (load.variant || !rig.variants.empty()),
             "‹all-variants› cannot be used with ‹variant›");
}

}  // namespace

void checkJob(const Job& job) {
    api::checkRanges(job);
    checkOneWay(job);
    checkPlacedCamera(job.view);
    checkRig(job.rig, job.load);
    samplesOf(job.budget, job.settings);
    refuseIf(job.display.background && job.settings.transparent,
             "‹background› cannot be used with ‹transparent›");
    const bool isWebp = job.batch.format == PictureFormat::Webp ||
                        lowerCase(job.output.extension().string()) == ".webp";
    refuseIf(isWebp && std::max(job.settings.width, job.settings.height) > image::kWebpSide,
             fmt::format("‹size›: a WebP has at most {} pixels on a side", image::kWebpSide));
    if (job.device != "reference") return;
    refuseIf(job.settings.noise.has_value(), "‹noise› needs a Vulkan device, not the reference");
    refuseIf(!job.checkpoint.empty(), "‹checkpoint› needs a Vulkan device, not the reference");
}

RenderSettings settingsOf(const Job& job) {
    RenderSettings settings = job.settings;
    if (job.display.background) settings.transparent = true;
    return settings;
}

}  // namespace raypool
