#include "cli/render_options.hpp"

#include <cstdint>

#include "cli/values.hpp"
#include "core/limits.hpp"

namespace raypool::cli {
namespace {

constexpr std::array<std::string_view, 3> kSamplingNames{"mis", "light", "bsdf"};
constexpr std::array<std::string_view, 2> kFilterNames{"box", "gaussian"};
constexpr std::array<std::string_view, 4> kToneCurveNames{"neutral", "agx", "aces", "none"};

constexpr Range kAnyAngle{-limits::kAngleDegrees, limits::kAngleDegrees};
constexpr Range kAnyIndex{0, UINT32_MAX};

OptionGroup fileOptions(RenderOptions& into) {
    Option output =
        fileOption("output", "The picture: .png, or .exr for linear light", into.output);
    output.letter = 'o';
    output.required = true;
    return {"Options",
            {
                sceneArgument(into.input),
                output,
                fileOption(kConfigOption, "Read options from TOML; typed ones win", into.config),
                fileOption("stats", "Write counts and timings as JSON", into.stats),
                flagOption("quiet", "Print only warnings and errors", into.quiet),
            }};
}

OptionGroup workOptions(RenderOptions& into) {
    return {"Work",
            {
                {"size", "WxH", "In pixels (default: 1280 on the longer side)",
                 [&into](const std::string& text) { into.view.size = parseSize(text); }},
                {"spp", "N", "Samples a pixel (default: 256, or no end with --time)",
                 whole(into.samples, {1, limits::kSamples})},
                {"time", "SECONDS", "Stop after rendering for this long",
                 number(into.seconds, {0.001, 1e9})},
                {"seed", "N", "Picks the noise (default: 0)", whole(into.settings.seed, kAnyIndex)},
                {"first-sample", "N", "Where --spp counts from (default: 0)",
                 whole(into.settings.firstSample, {0, limits::kSamples - 1})},
            }};
}

OptionGroup deviceOptions(RenderOptions& into) {
    return {"Device",
            {
                {"device", "WHICH", "auto (default), gpu, reference, or an index, name or UUID",
                 verbatim(into.device)},
                {"scheduler", "NAME", "pool (default) or grid; the picture is the same",
                 choice(into.settings.scheduler, kSchedulerNames)},
            }};
}

OptionGroup sceneOptions(LoadOptions& into) {
    return {"Scene",
            {
                sceneIndexOption(into),
                {"clay", "ALBEDO", "Make every surface matte grey, from 0 to 1",
                 number(into.clayAlbedo, {0, 1})},
                flagOption("flat-shading", "Shade with geometric normals", into.flatShading),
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
    return group;
}

bool isEnvironmentFile(const std::string& text) {
    return text != "studio" && !splitNumbers(text);
}

void setEnvironment(RenderOptions& into, const std::string& text) {
    if (isEnvironmentFile(text)) {
        into.environmentFile = text;
    } else if (text == "studio") {
        into.settings.environment = studioEnvironment();
    } else {
        const auto [red, green, blue] = parseTriple(text, {0, limits::kRadiance});
        into.settings.environment = uniformEnvironment(
            static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue));
    }
}

OptionGroup lightOptions(RenderOptions& into) {
    RenderSettings& settings = into.settings;
    return {"Light",
            {
                {.name = "env",
                 .valueName = "FILE|R,G,B|studio",
                 .help = "(default: black if the scene has a light, else studio)",
                 .set = [&into](const std::string& text) { setEnvironment(into, text); },
                 .namesFile = isEnvironmentFile},
                {"env-strength", "X", "Multiplies the environment (default: 1)",
                 number(settings.environmentStrength, {0, limits::kRadiance})},
                {"env-rotation", "DEGREES", "Turns it about +Y, counter-clockwise from above",
                 number(settings.environmentRotationDegrees, kAnyAngle)},
            }};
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
            }};
}

OptionGroup filmOptions(RenderOptions& into) {
    return {"Film",
            {
                {"filter", "NAME", "gaussian (default) or box",
                 choice(into.settings.filter, kFilterNames)},
                {"exposure", "STOPS", "Brightens a PNG (default: 0)",
                 number(into.display.exposureStops, {-100, 100})},
                {"tonemap", "NAME", "A PNG's curve: neutral (default), agx, aces or none",
                 choice(into.display.toneCurve, kToneCurveNames)},
            }};
}

}  // namespace

Option sceneArgument(std::filesystem::path& into) {
    return fileArgument("input", "SCENE", "A .gltf, .glb or .obj file", into);
}

Option sceneIndexOption(LoadOptions& into) {
    return {"scene", "INDEX", "Which of a glTF's scenes (default: the one it names)",
            whole(into.sceneIndex, kAnyIndex)};
}

std::vector<OptionGroup> renderOptionGroups(RenderOptions& into) {
    return {fileOptions(into),
            workOptions(into),
            deviceOptions(into),
            sceneOptions(into.load),
            cameraOptions(into.view),
            lightOptions(into),
            transportOptions(into.settings),
            filmOptions(into)};
}

}  // namespace raypool::cli
