#pragma once

#include "apps/cli/render_options.hpp"
#include "batch/description.hpp"
#include "batch/job.hpp"

// Options as the descriptions that checkpoints, parts and batches keep. An option that changes the
// picture must be named here, or unlike work could be mixed.
namespace raypool::cli {

// "studio", a colour, or a map's size and digest.
std::string environmentText(const Image& map);

// All that decides each sample of a render, once its look is chosen. It reads the scene's files.
batch::Description describeRender(const RenderOptions& options, const RenderSettings& settings,
                                  const Camera& camera, const SceneInfo& scene);

// All that decides a batch's files, but for its scenes.
batch::Description describeBatch(const RenderOptions& options, const batch::Job& job);

}  // namespace raypool::cli
