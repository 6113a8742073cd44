#pragma once

#include <filesystem>

#include "apps/cli/render_options.hpp"

// What `render` says on standard error.
namespace raypool::cli {

void reportScene(const SceneInfo& info);

void reportLook(const RenderOptions& asGiven, const SceneInfo& scene, const Look& look);

void reportStart(const RenderOptions& options, const View& view, const DeviceInfo& device,
                 const RenderStats& resumed);

void reportEnd(const RenderOptions& options, const std::filesystem::path& written,
               const RenderStats& stats, uint64_t newPaths, double seconds);

}  // namespace raypool::cli
