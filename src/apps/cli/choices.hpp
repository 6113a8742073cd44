#pragma once

#include "apps/cli/render_options.hpp"
#include "batch/description.hpp"

// The five options that raypool chooses when they are not given: --env, --env-strength,
// --light-scale, --exposure and --tonemap. A choice is made once, and is then an ordinary setting.
namespace raypool::cli {

// Sets those that are not given to what `stored` holds for them, as if they had been.
void takeChoices(RenderOptions& options, const batch::Description& stored);

// The look in effect: what is given, and choices for the rest.
Look settleLook(const RenderOptions& options, RenderSettings settings, const Scene& scene,
                const Camera& camera);

// The values of the five, as they would be typed. A map is described.
batch::Description describeLook(const Look& look, const SceneInfo& scene);

batch::Description describeDisplay(const DisplaySettings& display, bool autoExposure);

// Those of `look` that were not given.
batch::Description choicesIn(batch::Description look, const RenderOptions& asGiven);

// Whether the render writes an EXR that `merge` can take.
bool givesPart(const RenderOptions& options);

}  // namespace raypool::cli
