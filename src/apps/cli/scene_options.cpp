#include "apps/cli/scene_options.hpp"

#include <fmt/core.h>

#include "apps/cli/values.hpp"

namespace raypool::cli {
namespace {

constexpr Range kAnyLight{0, limits::kRadiance};
constexpr std::array<std::string_view, 1> kEnvironmentWords{"studio"};

bool isEnvironmentFile(const std::string& text) {
    return text != "studio" && !splitNumbers(text);
}

void setEnvironment(RenderOptions& into, const std::string& text) {
    if (isEnvironmentFile(text)) {
        into.environmentFile = text;
    } else if (text == "studio") {
        into.settings.environment = studioEnvironment();
    } else {
        const auto [red, green, blue] = parseColour(text, limits::kRadiance);
        into.settings.environment = uniformEnvironment(red, green, blue);
    }
}

Sun parseSun(const std::string& text) {
    const auto v =
        parseFields(text, {{"AZIMUTH", kAnyAngle}, {"ELEVATION", {-90, 90}}, {"LUX", kAnyLight}});
    return {v[0], v[1], static_cast<float>(v[2])};
}

AreaLight parseAreaLight(const std::string& text) {
    constexpr Range kPlace{-limits::kCoordinate, limits::kCoordinate};
    const auto v = parseFields(text, {{"X", kPlace},
                                      {"Y", kPlace},
                                      {"Z", kPlace},
                                      {"SIZE", {1e-9, limits::kCoordinate}},
                                      {"R", kAnyLight},
                                      {"G", kAnyLight},
                                      {"B", kAnyLight}});
    return {{v[0], v[1], v[2]},
            v[3],
            {static_cast<float>(v[4]), static_cast<float>(v[5]), static_cast<float>(v[6])}};
}

}  // namespace

Option sceneArgument(std::filesystem::path& into) {
    return fileArgument("input", "SCENE", "A .gltf, .glb or .obj file", into);
}

Option confineOption(LoadOptions& into) {
    return flagOption("confine", "Do not read even a sibling folder of textures", into.confine);
}

Option allowOption(LoadOptions& into) {
    const auto allow = [&into](const std::string& text) {
        if (std::error_code unknown; !std::filesystem::is_directory(text, unknown)) {
            throw Error(ErrorCode::InvalidArgument, fmt::format("'{}' is not a folder", text));
        }
        into.allowedFolders.emplace_back(text);
    };
    return {.name = "allow",
            .valueName = "DIR",
            .help = "Let the scene read files in this folder too; may repeat",
            .set = allow,
            .namesFile = [](const std::string&) { return true; },
            .repeats = true,
            .typedOnly = true};
}

std::vector<Option> modelOptions(LoadOptions& into) {
    return {
        {"scene", "INDEX", "Which of a glTF's scenes (default: the one it names)",
         whole(into.sceneIndex, kAnyIndex)},
        {"variant", "NAME", "One of the file's material variants", verbatim(into.variant)},
        {"animation", "NAME|INDEX|all", "Pose by this clip, or by all at once (default: the first)",
         verbatim(into.animation)},
        {"at", "SECONDS", "... at this time (default: 0)", number(into.atSeconds, {-1e9, 1e9})},
        {"normalize", "cube|sphere", "Centre it in a cube of side 1 or a sphere of radius 1",
         choice(into.normalize, kNormalizeNames)},
        allowOption(into),
        confineOption(into),
    };
}

OptionGroup sceneOptions(RenderOptions& into) {
    OptionGroup group{"Scene", modelOptions(into.load)};
    group.options.insert(
        group.options.end(),
        {
            {"clay", "ALBEDO", "Make every surface matte grey, from 0 to 1",
             number(into.load.clayAlbedo, {0, 1})},
            flagOption("flat-shading", "Shade with geometric normals", into.load.flatShading),
            flagOption("ground", "A floor that shows only the shadows on it", into.settings.ground),
        });
    return group;
}

OptionGroup lightOptions(RenderOptions& into) {
    RenderSettings& settings = into.settings;
    LoadOptions& load = into.load;
    return {"Light",
            {
                {.name = "env",
                 .valueName = "FILE|R,G,B|studio",
                 .help = "(default: studio, or black if the scene lights itself)",
                 .set = [&into](const std::string& text) { setEnvironment(into, text); },
                 .namesFile = isEnvironmentFile,
                 .words = kEnvironmentWords},
                {"env-strength", "X", "Multiplies the environment (default: 1, or chosen)",
                 [&into](const std::string& text) {
                     number(into.settings.environmentStrength, kAnyLight)(text);
                     into.strengthGiven = true;
                 }},
                {"env-rotation", "DEGREES", "Turns it about +Y, counter-clockwise from above",
                 number(settings.environmentRotationDegrees, kAnyAngle)},
                {"light-scale", "X", "Multiplies the file's punctual lights (default: chosen)",
                 number(load.lightScale, kAnyLight)},
                {"no-scene-lights", "", "Turn off the file's lights and emitters",
                 [&load](const std::string& text) { load.sceneLights = !parseFlag(text); }},
                {.name = "sun",
                 .valueName = "AZIMUTH,ELEVATION,LUX",
                 .help = "Add a sun, with angles as an orbit's; may repeat",
                 .set = [&load](const std::string& text) { load.suns.push_back(parseSun(text)); },
                 .repeats = true},
                {.name = "area-light",
                 .valueName = "X,Y,Z,SIZE,R,G,B",
                 .help = "Add a glowing square that faces the centre; may repeat",
                 .set =
                     [&load](const std::string& text) {
                         load.areaLights.push_back(parseAreaLight(text));
                     },
                 .repeats = true},
            }};
}

}  // namespace raypool::cli
