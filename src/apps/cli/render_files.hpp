#pragma once

#include <filesystem>

#include "api/picture_target.hpp"
#include "apps/cli/render_options.hpp"

// The checks that keep `render` and `merge` from losing a file.
namespace raypool::cli {

api::PictureTarget targetOf(const RenderOptions& options, bool hasAovs,
                            std::vector<std::filesystem::path> inputs);

// Throws CannotWrite for the faults of render's outputs that need no scene to be seen.
void checkRenderFiles(const RenderOptions& options, const std::filesystem::path& checkpoint);

// The rest of those faults. Returns where the picture goes.
api::PictureTarget checkRenderFiles(const RenderOptions& options,
                                    const std::filesystem::path& checkpoint,
                                    const SceneInfo& scene);

// Throws CannotWrite if a file got in the way while a finished picture was being made.
void checkWrittenAsAsked(const api::PictureTarget& target, const std::filesystem::path& written);

}  // namespace raypool::cli
