#pragma once

#include <string>

#include "cli/render_options.hpp"

namespace raypool::cli {

// For a picture that is nearly all black or all white, the likely cause and what to try. Else
// empty.
std::string brightnessHint(const Image& picture, const RenderOptions& options,
                           const SceneInfo& scene);

}  // namespace raypool::cli
