#include "apps/cli/render_options.hpp"

#include <fmt/core.h>
#include <array>

#include <cstdint>
#include <sstream>

#include "apps/cli/scene_options.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"
#include "core/limits.hpp"

namespace raypool::cli {
namespace {

constexpr std::array<std::string_view, 4> kAovNames{"basecolor", "normal", "depth", "id"};
constexpr std::array<std::string_view, 1> kExposureWords{"auto"};

constexpr uint32_t kDefaultSamples = 256;
constexpr uint32_t kDefaultAdaptiveSamples = 16384;

OptionGroup fileOptions(RenderOptions& into) {
    Option output =
        fileOption("output", "The picture: .png, or .exr for linear light", into.output);
    output.letter = 'o';
    output.required = true;
    output.isFromConfig = &into.outputIsFromConfig;
    Option stats = fileOption("stats", "Write counts and timings as JSON", into.stats);
    stats.isFromConfig = &into.statsIsFromConfig;
    Option trace = fileOption("trace", "Write who took which paths, for Perfetto", into.trace);
    trace.isFromConfig = &into.traceIsFromConfig;
    const auto setViewVersion = [&into](const std::string& text) {
        into.firstReleaseView = parseWhole(text, {1, kViewVersion}) == 1;
    };
    return {"Options",
            {
                sceneArgument(into.input),
                output,
                fileOption(kConfigOption, "Read options from TOML; typed ones win", into.config),
                stats,
                trace,
                flagOption("quiet", "Print only warnings and errors", into.quiet),
                {.name = kViewVersionOption, .set = setViewVersion, .configOnly = true},
            }};
}

OptionGroup workOptions(RenderOptions& into) {
    return {"Work",
            {
                {"size", "WxH", "In pixels (default: 1280 on the longer side)",
                 [&into](const std::string& text) { into.view.size = parseSize(text); }},
                {"spp", "N", "Samples a pixel (default: 256; more with --time or --noise)",
                 whole(into.samples, {1, limits::kSamples})},
                {"time", "SECONDS", "Stop after rendering for this long",
                 number(into.seconds, {0.001, 1e9})},
                {"noise", "LEVEL", "Stop each pixel at this relative error, such as 0.01",
                 number(into.settings.noise, {limits::kLeastNoise, 1})},
                {"seed", "N", "Picks the noise (default: 0)", whole(into.settings.seed, kAnyIndex)},
                {"first-sample", "N", "Where --spp counts from (default: 0)",
                 whole(into.settings.firstSample, {0, limits::kSamples - 1})},
            }};
}

OptionGroup deviceOptions(RenderOptions& into) {
    return {"Device",
            {
                deviceOption("auto (default), gpu, reference, or an index, name or UUID",
                             verbatim(into.device), true),
                {"scheduler", "NAME", "pool (default), global, manager or grid; the same picture",
                 choice(into.settings.scheduler, kSchedulerNames)},
                {"traversal", "NAME", "compute (default), or driver: its ray-tracing pipeline",
                 choice(into.settings.traversal, kTraversalNames)},
                {"tree", "WHERE", "auto (default), host: traces faster, or device: starts sooner",
                 choice(into.tree, kTreeNames)},
            }};
}

OptionGroup cameraOptions(ViewOptions& into) {
    const auto point = [](std::optional<Vector3>& vector) -> Setter {
        return [&vector](const std::string& text) {
            vector = parseTriple(text, {-limits::kCameraCoordinate, limits::kCameraCoordinate});
        };
    };
    OptionGroup group{"Camera (default: the file's first, else an orbit)"};
    const auto addWay = [&](const char* way, std::vector<Option> options) {
        for (Option& option : options) option.way = way;
        group.options.insert(group.options.end(), options.begin(), options.end());
    };
    addWay("a camera of the file",
           {{"camera", "NAME|INDEX", "One of the file's cameras", verbatim(into.camera)}});
    addWay("an eye and a target",
           {{"eye", "X,Y,Z", "Look from here", point(into.eye)},
            {"target", "X,Y,Z", "... at this point", point(into.target)},
            {"up", "X,Y,Z", "... with this way up (default: 0,1,0)", point(into.up)}});
    addWay("an orbit", {{"azimuth", "DEGREES", "Orbit: 0 looks from +Z, 90 from +X (default: 30)",
                         number(into.azimuth, kAnyAngle)},
                        {"elevation", "DEGREES", "Orbit: 90 looks from above (default: 20)",
                         number(into.elevation, {-90, 90})},
                        {"distance", "METRES", "Orbit: from the centre (default: crops nothing)",
                         number(into.distance, {1e-30, limits::kCameraCoordinate})}});
    group.options.push_back({"fov", "DEGREES", "Full vertical angle (default: the camera's, or 40)",
                             number(into.fov, {limits::kLeastFovDegrees, limits::kFovDegrees})});
    group.options.push_back({"f-stop", "N", "Blur as a full-frame camera does (default: no blur)",
                             number(into.fStop, {limits::kLeastFStop, limits::kFStop})});
    group.options.push_back({"focus", "METRES", "What is sharp (default: the picture's centre)",
                             number(into.focus, {1e-30, limits::kCameraCoordinate})});
    group.options.push_back({"near", "METRES", "Hide what is nearer (default: the camera's, or 0)",
                             number(into.nearPlane, {0, limits::kCameraCoordinate})});
    return group;
}

OptionGroup transportOptions(RenderSettings& into) {
    return {"Transport",
            {
                {"bounces", "N", "0 shows emitters, 1 is direct light (default: 12)",
                 whole(into.bounces, {0, limits::kBounces})},
                {"sampling", "NAME", "mis (default), light or bsdf",
                 choice(into.sampling, kSamplingNames)},
                {"no-roulette", "", "Never end a dim path early",
                 [&into](const std::string& text) { into.roulette = !parseFlag(text); }},
                {"clamp", "LEVEL", "Dim brighter samples: fewer fireflies, less light",
                 number(into.clamp, {1e-12, limits::kRadiance})},
            }};
}

void setAovs(Aovs& into, const std::string& text) {
    const std::array wanted{&into.baseColor, &into.normal, &into.depth, &into.id};
    std::istringstream list(text);
    for (std::string name; std::getline(list, name, ',');) {
        std::erase(name, ' ');
        *wanted.at(parseChoice(name, kAovNames)) = true;
    }
}

void setExposure(RenderOptions& into, const std::string& text) {
    into.exposureGiven = true;
    into.autoExposure = text == "auto";
    if (!into.autoExposure) number(into.display.exposureStops, {-100, 100})(text);
}

OptionGroup filmOptions(RenderOptions& into) {
    return {
        "Film",
        {
            {"filter", "NAME", "gaussian (default) or box",
             choice(into.settings.filter, kFilterNames)},
            {.name = "exposure",
             .valueName = "STOPS|auto",
             .help = "Brightens a PNG (default: 0, unless that would hide the scene)",
             .set = [&into](const std::string& text) { setExposure(into, text); },
             .words = kExposureWords},
            {"tonemap", "NAME", "A PNG's curve: neutral (default), agx, aces or none",
             Choice{kToneCurveNames,
                    [&into](size_t index) {
                        into.display.toneCurve = static_cast<ToneCurve>(index);
                        into.toneCurveGiven = true;
                    }}},
            flagOption("denoise", "Remove the noise with Open Image Denoise", into.denoise),
            flagOption("transparent", "Alpha 0 where the environment would be seen",
                       into.settings.transparent),
            {"background", "R,G,B", "Show this linear colour there instead, each from 0 to 1",
             [&into](const std::string& text) { into.display.background = parseColour(text, 1); }},
            {.name = "aov",
             .valueName = "LIST",
             .help = "Further EXR channels: basecolor, normal, depth, id",
             .set = [&into](const std::string& text) { setAovs(into.settings.aovs, text); },
             .repeats = true,
             .words = kAovNames},
            {"normal-space", "NAME", "The normal's axes: world (default) or camera",
             choice(into.settings.aovs.normalSpace, kNormalSpaceNames)},
        }};
}

}  // namespace

api::Budget budgetOf(const RenderOptions& options) {
    const uint32_t most = limits::kSamples - options.settings.firstSample;
    const bool adaptive = options.settings.noise.has_value();
    const uint32_t usual = adaptive ? kDefaultAdaptiveSamples : kDefaultSamples;
    const uint32_t samples = options.samples.value_or(options.seconds ? most : usual);
    if (samples > most) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("--first-sample plus --spp must be at most {}", limits::kSamples));
    }
    return {samples, options.seconds, adaptive};
}

RenderSettings settingsOf(const RenderOptions& options) {
    RenderSettings settings = options.settings;
    if (options.display.background && settings.transparent) {
        throw Error(ErrorCode::InvalidArgument, "--background cannot be used with --transparent");
    }
    settings.transparent = settings.transparent || options.display.background;
    if (settings.noise && options.device == "reference") {
        throw Error(ErrorCode::InvalidArgument, "--noise needs a Vulkan device, not the reference");
    }
    if (!options.environmentFile.empty()) {
        settings.environment = loadEnvironment(options.environmentFile);
    }
    return settings;
}

void warnOfSoftware(const RenderOptions& options, const DeviceInfo& device) {
    if (options.device != "auto" || device.type != "software") return;
    say("warning: ", fmt::format("no usable GPU; rendering in software on {}", device.name));
}

std::vector<OptionGroup> renderOptionGroups(RenderOptions& into) {
    return {fileOptions(into),
            workOptions(into),
            deviceOptions(into),
            sceneOptions(into),
            cameraOptions(into.view),
            lightOptions(into),
            transportOptions(into.settings),
            filmOptions(into)};
}

}  // namespace raypool::cli
