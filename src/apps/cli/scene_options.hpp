#pragma once

#include "apps/cli/render_options.hpp"

// The options that say what is rendered and how it is lit. Their setters refer to `into`.
namespace raypool::cli {

Option sceneArgument(std::filesystem::path& into);

// Those that change what `info` reports.
std::vector<Option> modelOptions(LoadOptions& into);

OptionGroup sceneOptions(RenderOptions& into);
OptionGroup lightOptions(RenderOptions& into);

Option confineOption(LoadOptions& into);
Option allowOption(LoadOptions& into);

}  // namespace raypool::cli
