#pragma once

#include "raypool/scene.hpp"

namespace raypool::api {

// For a `path` that is a scene file, or options that have additions.
Scene loadSceneFile(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace raypool::api
