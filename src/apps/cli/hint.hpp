#pragma once

#include <string>

#include "apps/cli/render_options.hpp"

namespace raypool::cli {

// What was chosen for the user, and the options that change it. Empty if the scene has no light of
// its own and is shown in the studio as it is, or if the options left nothing to choose.
std::string lookLine(const RenderOptions& asGiven, const SceneInfo& scene, const Look& inEffect);

// For a picture that is nearly all black or all white, the likely cause and what to try. Else
// empty.
std::string brightnessHint(const Image& picture, const RenderOptions& options,
                           const SceneInfo& scene);

}  // namespace raypool::cli
