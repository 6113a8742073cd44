#include "apps/cli/saved_view.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

#include "apps/cli/render_options.hpp"
#include "core/files.hpp"

namespace raypool::cli {
namespace {

// The view has taken their place, or may have turned them off.
constexpr std::array kReplacedOptions{
    "camera", "eye",  "target", "up",      "azimuth",   "elevation", "distance", "fov",    "f-stop",
    "focus",  "near", "scene",  "variant", "animation", "at",        "env",      "denoise"};

// The double that reads as the float does: 0.1, not 0.10000000149.
double asWritten(float value) {
    return std::stod(fmt::to_string(value));
}

toml::array toList(const Vector3& v) {
    return toml::array{v[0], v[1], v[2]};
}

std::string seenFrom(const std::filesystem::path& config, const std::filesystem::path& file) {
    const std::filesystem::path whole = std::filesystem::absolute(file);
    // Only the folders' links are followed: a scene's side files lie beside its own name.
    std::error_code failure;
    const std::filesystem::path folder = std::filesystem::relative(
        whole.parent_path(), std::filesystem::absolute(config).parent_path(), failure);
    return folder.empty() ? whole : folder / whole.filename();
}

void putCamera(toml::table& table, const viewer::SavedView& view) {
    const Camera& camera = view.shot.camera;
    const bool isNamed = camera.orthographicHeight && view.fileCamera;
    if (isNamed || camera.nearPlane > 0) table.insert_or_assign("near", camera.nearPlane);
    if (isNamed) {
        table.insert_or_assign("camera", *view.fileCamera);
        return;
    }
    table.insert_or_assign("eye", toList(camera.eye));
    table.insert_or_assign("target", toList(camera.target));
    table.insert_or_assign("up", toList(camera.up));
    table.insert_or_assign("fov", camera.fovDegrees);
    if (camera.fStop && camera.focusDistance) {
        table.insert_or_assign("f-stop", *camera.fStop);
        table.insert_or_assign("focus", *camera.focusDistance);
    }
}

void putSource(toml::table& table, const std::filesystem::path& path,
               const viewer::SavedView& view) {
    table.insert_or_assign("input", seenFrom(path, view.source.scene));
    const LoadOptions& load = view.source.load;
    if (load.sceneIndex) table.insert_or_assign("scene", *load.sceneIndex);
    if (load.variant) table.insert_or_assign("variant", *load.variant);
    if (load.animation) table.insert_or_assign("animation", *load.animation);
    if (load.atSeconds) table.insert_or_assign("at", *load.atSeconds);
    if (load.lightScale) table.insert_or_assign("light-scale", asWritten(*load.lightScale));

    const Environment& environment = view.shot.settings.environment;
    if (!view.source.environment.empty()) {
        table.insert_or_assign("env", seenFrom(path, view.source.environment));
    } else if (environment == studioEnvironment()) {
        table.insert_or_assign("env", "studio");
    } else if (environment) {
        const std::vector<float>& rgba = environment->rgba;
        table.insert_or_assign(
            "env", toList({asWritten(rgba[0]), asWritten(rgba[1]), asWritten(rgba[2])}));
    }
}

void putSettings(toml::table& table, const viewer::SavedView& view) {
    const RenderSettings& settings = view.shot.settings;
    const DisplaySettings& display = view.finish.display;
    table.insert_or_assign("size", fmt::format("{}x{}", settings.width, settings.height));
    table.insert_or_assign("spp", view.shot.samples);
    table.insert_or_assign("bounces", settings.bounces);
    table.insert_or_assign("env-strength", asWritten(settings.environmentStrength));
    table.insert_or_assign("env-rotation", asWritten(settings.environmentRotationDegrees));
    table.insert_or_assign("scheduler",
                           kSchedulerNames.at(static_cast<size_t>(settings.scheduler)));
    table.insert_or_assign("tonemap", kToneCurveNames.at(static_cast<size_t>(display.toneCurve)));
    table.insert_or_assign("exposure", asWritten(display.exposureStops));
    if (view.shot.denoise) table.insert_or_assign("denoise", true);
    if (view.finish.autoExposure) table.insert_or_assign("exposure", "auto");
}

bool readsBack(const std::string& text, const toml::table& table) try {
    return toml::parse(text) == table;
} catch (const toml::parse_error&) {
    return false;
}

}  // namespace

void writeSavedView(const std::filesystem::path& path, const viewer::SavedView& view,
                    const OptionTexts& given) {
    toml::table table;
    for (const auto& [name, texts] : given) {
        toml::array list;
        for (const std::string& text : texts) list.push_back(text);
        texts.size() == 1 ? table.insert(name, texts[0]) : table.insert(name, list);
    }
    for (const char* name : kReplacedOptions) table.erase(name);
    table.insert_or_assign(kViewVersionOption, kViewVersion);
    putSource(table, path, view);
    putCamera(table, view);
    putSettings(table, view);
    table.insert_or_assign("output", path.filename().replace_extension(".png").string());

    std::ostringstream stream;
    stream << kViewHeading << '\n' << table << '\n';
    const std::string text = stream.str();
    if (!readsBack(text, table)) {
        throw Error(ErrorCode::CannotWrite,
                    path.string() + ": a config file cannot hold a name that is not UTF-8");
    }
    writeNewFile(path, std::vector<uint8_t>(text.begin(), text.end()));
}

}  // namespace raypool::cli
