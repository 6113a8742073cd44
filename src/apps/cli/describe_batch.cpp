#include "apps/cli/batch_options.hpp"
#include "apps/cli/describe.hpp"
#include "apps/cli/entries.hpp"
#include "core/digest.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kChosen = "chosen for each scene";

std::string placesOf(const std::vector<batch::Shot>& shots) {
    std::string text;
    for (const batch::Shot& shot : shots)
        text += fmt::format("{}{}", cameraSummary(shot.camera), shot.size);
    return text;
}

std::string summaryOf(const batch::Poses& poses) {
    Entries said;
    said.add("animation", poses.animation);
    if (const auto& fit = poses.normalization) said.add("fit", std::pair(fit->scale, fit->offset));
    std::string text = placesOf(poses.shots) + batch::toText(said.all);
    for (const batch::Shot& shot : poses.shots) {
        const Intrinsics m = shot.camera.intrinsics.value_or(Intrinsics{});
        const Distortion& d = shot.camera.distortion;
        Entries frame;
        frame.add("matrix", std::tie(m.width, m.height, m.fx, m.fy, m.cx, m.cy, m.skew));
        frame.add("lens", std::tie(d.k1, d.k2, d.p1, d.p2, d.k3, d.k4, d.k5, d.k6, d.fisheye));
        frame.add("near", shot.camera.nearPlane);
        frame.add("time", shot.seconds);
        frame.add("variant", shot.variant);
        frame.add("name", shot.sourceName);
        text += batch::toText(frame.all) + ';';
    }
    return fmt::format("{} views ({})", poses.shots.size(), digestOf(text));
}

void addViews(Entries& entries, const ViewOptions& given, const batch::Views& views) {
    using enum batch::Views::Kind;
    if (views.kind == Turntable) entries.add("--turntable", views.count);
    if (views.kind == Sphere) entries.add("--sphere", views.count);
    if (views.kind == Poses) entries.all["--poses"] = summaryOf(views.poses);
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
    entries.add("--near", views.nearPlane);
}

Entries describeJob(const RenderOptions& options, const batch::Job& job) {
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
    entries.add("--light-scale", job.load.lightScale.value_or(1));
    return entries;
}

}  // namespace

batch::Description describeBatch(const RenderOptions& options, const batch::Job& job) {
    batch::Description all = describeJob(options, job).all;
    if (!job.load.lightScale) all["--light-scale"] = kChosen;
    if (!job.strengthGiven && !job.settings.environment) all["--env-strength"] = kChosen;
    if (job.firstReleaseView && !job.settings.environment) all["--env"] = "as in release 0.1";
    if (!job.exposureGiven) all["--exposure"] = kChosen;
    if (!job.toneCurveGiven) all["--tonemap"] = kChosen;
    return all;
}

batch::Description describeBatchAsFirstRelease(const RenderOptions& options,
                                               const batch::Job& job) {
    batch::Description all = describeJob(options, job).all;
    if (const auto& poses = job.views.poses.asFirstRead; !poses.empty())
        all["--poses"] = fmt::format("{} views ({})", poses.size(), digestOf(placesOf(poses)));
    return all;
}

}  // namespace raypool::cli
