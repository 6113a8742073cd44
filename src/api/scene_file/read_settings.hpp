#pragma once

#include "api/scene_file/settings.hpp"
#include "api/scene_file/toml_text.hpp"

namespace raypool::api {

// A file that is parsed, with its settings taken out.
struct ParsedFile {
    FileSettings settings;
    toml::table contents;
};

ParsedFile parseSceneFile(const std::filesystem::path& path);

}  // namespace raypool::api
