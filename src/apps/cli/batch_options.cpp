#include "apps/cli/batch_options.hpp"

#include <fmt/core.h>

#include "apps/cli/borrowed_options.hpp"
#include "apps/cli/describe.hpp"
#include "apps/cli/values.hpp"
#include "batch/poses.hpp"
#include "batch/scene_list.hpp"
#include "batch/shots.hpp"

namespace raypool::cli {
namespace {

constexpr std::array<std::string_view, 2> kSpinNames{"camera", "object"};
constexpr std::array<std::string_view, 2> kFormatNames{"png", "exr"};
constexpr std::array<std::string_view, 2> kAovFormatNames{"exr", "npy"};

OptionGroup batchOptions(BatchOptions& into) {
    batch::Job& job = into.job;
    constexpr Range kAnyCount{1, limits::kPicturesPerScene};
    Option root =
        fileOption("root", "Keep each scene's path below this in its folder's", into.root);
    root.valueName = "DIR";
    Option poses = fileOption("poses", "The views of a transforms.json", into.poses);
    poses.way = "a file of poses";
    return {
        "Batch",
        {
            fileOption("list", "More scenes, one path a line", into.list),
            root,
            {.name = "turntable",
             .valueName = "N",
             .help = "Views around the scene, from --azimuth",
             .set = whole(into.turntable, kAnyCount),
             .way = "an orbit"},
            {"spin", "camera|object", "What a turntable turns (default: camera)",
             choice(job.views.spinObject, kSpinNames)},
            {.name = "sphere",
             .valueName = "N",
             .help = "Views spread evenly over a sphere",
             .set = whole(into.sphere, kAnyCount),
             .way = "an orbit"},
            poses,
            {"frames", "FIRST:LAST", "Each view at each of these frames of the animation",
             [&into](const std::string& text) {
                 into.frames = parseSpan(text, {0, 1e6}, true);
             }},
            {"fps", "RATE", "Frames a second (default: 24)", number(into.fps, {0.01, 1e6})},
            flagOption("all-variants", "Each view in each material variant", job.allVariants),
            {"format", "png|exr", "Of the pictures (default: png)", choice(job.exr, kFormatNames)},
            {"aov-format", "exr|npy", "Of the AOVs (default: exr)",
             choice(job.npyAovs, kAovFormatNames)},
            {"shard", "I/N", "Do only part I, from 0, of N",
             [&job](const std::string& text) {
                 std::tie(job.shard.index, job.shard.count) = parseShare(text, limits::kShards);
             }},
            flagOption("retry-failed", "Also try scenes that twice ended the process",
                       job.retryFailed),
        }};
}

void allowSpan(Option& option, Range range, std::optional<batch::Span>& span,
               std::optional<double>& single) {
    option.valueName += "|MIN:MAX";
    option.set = [range, &span, &single](const std::string& text) {
        const auto [lowest, highest] = parseSpan(text, range);
        span = {lowest, highest};
        single = lowest;
    };
}

void refuseIf(bool fault, const std::string& message) {
    if (fault) throw Error(ErrorCode::InvalidArgument, message);
}

void completeViews(const BatchOptions& options, batch::Views& views) {
    const ViewOptions& given = options.render.view;
    checkViewOptions(given);
    refuseIf(options.turntable && options.sphere, "--turntable cannot be used with --sphere");
    refuseIf(views.spinObject && !options.turntable, "--spin object needs --turntable");
    views.size = orbitSize(given);
    views.orbit = orbitOf(given);
    views.fStop = given.fStop;
    views.nearPlane = given.nearPlane;
    views.focus = given.focus;
    views.count = options.turntable.value_or(options.sphere.value_or(1));
    views.placed = [given](const Scene& scene) -> std::optional<batch::Shot> {
        if (isOrbit(given, scene.info())) return std::nullopt;
        const View view = chooseView(given, scene);
        return batch::Shot{view.camera, {view.width, view.height}};
    };
    if (options.turntable) views.kind = batch::Views::Kind::Turntable;
    if (options.sphere) views.kind = batch::Views::Kind::Sphere;
    if (options.poses.empty()) return;
    const LoadOptions& load = options.render.load;
    const batch::PoseOverrides overrides{
        .size = given.size,
        .fovDegrees = given.fov,
        .time = options.frames || load.atSeconds,
        .animation = load.animation.has_value(),
        .variant = options.job.allVariants || !options.job.variants.empty(),
        .normalization = options.normalizeGiven,
    };
    views.kind = batch::Views::Kind::Poses;
    views.poses = batch::readPoses(options.poses, overrides, views.size);
    views.count = static_cast<uint32_t>(views.poses.shots.size());
}

std::vector<double> timesOf(const BatchOptions& options) {
    if (!options.frames) return {};
    refuseIf(options.render.load.atSeconds.has_value(), "--frames cannot be used with --at");
    const auto [first, last] = *options.frames;
    std::vector<double> times(static_cast<size_t>(last - first) + 1);
    for (size_t i = 0; i < times.size(); ++i)
        times[i] = (first + static_cast<double>(i)) / options.fps;
    return times;
}

std::vector<batch::SceneEntry> scenesOf(const BatchOptions& options) {
    std::vector<std::filesystem::path> files;
    if (!options.list.empty()) files = batch::readSceneList(options.list);
    files.insert(files.end(), options.scenes.begin(), options.scenes.end());
    refuseIf(files.empty(), options.list.empty()
                                ? "SCENE or --list is required; see 'raypool batch --help'"
                                : options.list.string() + " names no scene");
    return batch::assignFolders(files, options.root);
}

}  // namespace

std::vector<OptionGroup> batchOptionGroups(BatchOptions& into) {
    std::vector<OptionGroup> groups = renderOptionGroups(into.render);
    std::erase_if(groups.front().options,
                  [](const Option& option) { return option.name == "trace"; });
    optionNamed(groups, "input") =
        filesArgument("input", "SCENE...", ".gltf, .glb or .obj files", into.scenes);
    Option& output = optionNamed(groups, "output");
    output.valueName = "DIR";
    output.help = "The folder, which gets one for each scene";
    Option& variant = optionNamed(groups, "variant");
    variant.help += "; may repeat";
    variant.set = [&into](const std::string& text) { into.job.variants.push_back(text); };
    variant.repeats = true;
    Option& normalize = optionNamed(groups, "normalize");
    normalize.words = kNormalizeNames;  // the setter is no longer a Choice
    normalize.set = [&into, choose = normalize.set](const std::string& text) {
        choose(text);
        into.normalizeGiven = true;
    };
    batch::Views& views = into.job.views;
    allowSpan(optionNamed(groups, "elevation"), {-90, 90}, views.elevation,
              into.render.view.elevation);
    allowSpan(optionNamed(groups, "distance"), {1e-30, limits::kCameraCoordinate}, views.distance,
              into.render.view.distance);
    groups.insert(groups.begin() + 1, batchOptions(into));
    return groups;
}

batch::Job jobOf(const BatchOptions& options) {
    const RenderOptions& render = options.render;
    batch::Job job = options.job;
    refuseIf(job.allVariants && !job.variants.empty(),
             "--all-variants cannot be used with --variant");
    completeViews(options, job.views);
    job.times = timesOf(options);
    refuseIf(expectedShots(job) > limits::kPicturesPerScene,
             fmt::format("that is {} pictures a scene, and the limit is {}", expectedShots(job),
                         limits::kPicturesPerScene));
    job.scenes = scenesOf(options);
    job.output = render.output;
    job.device = render.device;
    job.tree = render.tree;
    job.inputs = {options.poses, options.list, render.config, render.environmentFile};
    job.load = render.load;
    job.load.normalization = job.views.poses.normalization;
    job.budget = budgetOf(render);
    job.settings = settingsOf(render);
    job.display = render.display;
    job.autoExposure = render.autoExposure;
    job.strengthGiven = render.strengthGiven;
    job.exposureGiven = render.exposureGiven;
    job.toneCurveGiven = render.toneCurveGiven;
    job.denoise = render.denoise;
    job.firstReleaseView = render.firstReleaseView;
    job.description = describeBatch(render, job);
    job.firstReleasesDescription = describeBatchAsFirstRelease(render, job);
    return job;
}

}  // namespace raypool::cli
