#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/view.hpp"
#include "pool/plan.hpp"
#include "raypool/raypool.hpp"

namespace raypool::cli {

using pool::kSchedulerNames;

inline constexpr std::array<std::string_view, 2> kTraversalNames{"compute", "driver"};

// What `render` was asked for.
struct RenderOptions {
    std::filesystem::path input;
    std::filesystem::path output;
    std::filesystem::path config;
    std::filesystem::path stats;
    std::filesystem::path trace;
    std::filesystem::path environmentFile;
    std::string device = "auto";
    std::optional<uint32_t> samples;
    std::optional<double> seconds;
    LoadOptions load;
    ViewOptions view;
    RenderSettings settings;  // but for the size, and an environment from a file
    DisplaySettings display;
    bool autoExposure = false;  // then Renderer::meterExposure gives display.exposureStops
    bool quiet = false;
};

// The options' setters refer to `into`.
std::vector<OptionGroup> renderOptionGroups(RenderOptions& into);

// With the environment read from its file, and the transparency that a background needs.
RenderSettings settingsOf(const RenderOptions& options);

}  // namespace raypool::cli
