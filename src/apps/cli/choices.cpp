#include "apps/cli/choices.hpp"

#include <fmt/core.h>

#include "api/aovs.hpp"
#include "api/default_environment.hpp"
#include "apps/cli/borrowed_options.hpp"
#include "apps/cli/describe.hpp"
#include "core/printable.hpp"
#include "image/image_files.hpp"

namespace raypool::cli {
namespace {

bool isLeftOpen(const std::string& name, const RenderOptions& options) {
    const bool hasEnvironment = options.settings.environment || !options.environmentFile.empty();
    return (name == "--env" && !hasEnvironment) ||
           (name == "--env-strength" && !options.strengthGiven) ||
           (name == "--light-scale" && !options.load.lightScale) ||
           (name == "--exposure" && !options.exposureGiven) ||
           (name == "--tonemap" && !options.toneCurveGiven);
}

bool isOutputExr(const RenderOptions& options) {
    return image::outputFormatOf(options.output) == image::OutputFormat::Exr;
}

// An EXR takes no exposure, but as a part it keeps one for `merge`.
bool needsDisplay(const RenderOptions& options) {
    return (!options.exposureGiven || !options.toneCurveGiven) &&
           (!isOutputExr(options) || givesPart(options));
}

}  // namespace

bool givesPart(const RenderOptions& options) {
    const bool hasAovs = !api::namesOf(options.settings.aovs).empty();
    return !options.denoise && !options.settings.noise && (isOutputExr(options) || hasAovs);
}

void takeChoices(RenderOptions& options, const batch::Description& stored) {
    std::vector<OptionGroup> groups = renderOptionGroups(options);
    for (const auto& [name, text] : choicesIn(stored, options)) {
        const Option& option = optionNamed(groups, name.substr(2));
        try {
            if (option.namesFile && option.namesFile(text))
                throw Error(ErrorCode::InvalidInput, "a file is never chosen");
            option.set(text);
        } catch (const Error& cause) {
            throw Error(ErrorCode::InvalidInput, fmt::format("the stored {} '{}' is damaged: {}",
                                                             name, excerpt(text), cause.what()));
        }
    }
}

Look settleLook(const RenderOptions& options, RenderSettings settings, const Scene& scene,
                const Camera& camera) {
    if (options.firstReleaseView && !settings.environment)
        settings.environment = api::defaultEnvironment(scene.info());
    Look look{settings.environment};
    if (!look.environment || needsDisplay(options))
        look = chooseLook(scene, {&camera, 1}, settings);
    if (options.strengthGiven) look.environmentStrength = settings.environmentStrength;
    if (options.exposureGiven) look.exposureStops = options.display.exposureStops;
    if (options.toneCurveGiven) look.toneCurve = options.display.toneCurve;
    return look;
}

batch::Description describeDisplay(const DisplaySettings& display, bool autoExposure) {
    return {{"--exposure", autoExposure ? "auto" : fmt::format("{}", display.exposureStops)},
            {"--tonemap", std::string(kToneCurveNames.at(static_cast<size_t>(display.toneCurve)))}};
}

batch::Description describeLook(const Look& look, const SceneInfo& scene) {
    batch::Description all = describeDisplay({look.exposureStops, look.toneCurve}, false);
    all["--env"] = environmentText(*look.environment);
    all["--env-strength"] = fmt::format("{}", look.environmentStrength);
    all["--light-scale"] = fmt::format("{}", scene.lightScale);
    return all;
}

batch::Description choicesIn(batch::Description look, const RenderOptions& asGiven) {
    std::erase_if(look, [&](const auto& entry) { return !isLeftOpen(entry.first, asGiven); });
    return look;
}

}  // namespace raypool::cli
