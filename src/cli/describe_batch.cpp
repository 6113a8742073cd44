#include "cli/describe.hpp"
#include "cli/entries.hpp"
#include "core/digest.hpp"

namespace raypool::cli {
namespace {

void addViews(Entries& entries, const ViewOptions& given, const batch::Views& views) {
    using enum batch::Views::Kind;
    if (views.kind == Turntable) entries.add("--turntable", views.count);
    if (views.kind == Sphere) entries.add("--sphere", views.count);
    if (views.kind == Poses) {
        std::string poses;
        for (const batch::Shot& shot : views.poses)
            poses += fmt::format("{}{}", cameraSummary(shot.camera), shot.size);
        entries.all["--poses"] = fmt::format("{} views ({})", views.count, digestOf(poses));
    }
    if (given.size)
        entries.all["--size"] = fmt::format("{}x{}", given.size->first, given.size->second);
    entries.add("--camera", given.camera);
    entries.add("--eye", given.eye);
    entries.add("--target", given.target);
    entries.add("--up", given.up);
    entries.add("--azimuth", given.azimuth);
    entries.add("--fov", given.fov);
    entries.add("--elevation", views.elevation);
    entries.add("--distance", views.distance);
    entries.add("--spin object", views.spinObject);
    entries.add("--f-stop", views.fStop);
    entries.add("--focus", views.focus);
}

}  // namespace

batch::Description describeBatch(const RenderOptions& options, const batch::Job& job) {
    Entries entries;
    addLoading(entries, job.load);
    addSettings(entries, job.settings);
    addViews(entries, options.view, job.views);
    if (!job.times.empty()) {
        entries.all["--frames"] = fmt::format("{} from {} s to {} s", job.times.size(),
                                              job.times.front(), job.times.back());
    }
    entries.add("--variant", job.variants);
    entries.add("--all-variants", job.allVariants);
    entries.add("--spp", job.budget.samples);
    entries.add("--time", job.budget.seconds);
    entries.add("--device reference", job.device == "reference");
    entries.add("--denoise", job.denoise);
    entries.add("--background", job.display.background);
    entries.all["--exposure"] =
        job.autoExposure ? "auto" : fmt::to_string(job.display.exposureStops);
    entries.addChoice("--tonemap", job.display.toneCurve, kToneCurveNames);
    entries.all["--format"] = job.exr ? "exr" : "png";
    entries.all["--aov-format"] = job.npyAovs ? "npy" : "exr";
    return entries.all;
}

}  // namespace raypool::cli
