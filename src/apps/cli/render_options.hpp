#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/budget.hpp"
#include "apps/cli/command.hpp"
#include "apps/cli/view.hpp"
#include "pool/plan.hpp"
#include "raypool/raypool.hpp"

namespace raypool::cli {

using pool::kSchedulerNames;
inline constexpr std::array<std::string_view, 3> kSamplingNames{"mis", "light", "bsdf"};
inline constexpr std::array<std::string_view, 2> kFilterNames{"box", "gaussian"};
inline constexpr std::array<std::string_view, 4> kToneCurveNames{"neutral", "agx", "aces", "none"};
inline constexpr std::array<std::string_view, 2> kNormalSpaceNames{"world", "camera"};
inline constexpr std::array<std::string_view, 3> kNormalizeNames{"none", "cube", "sphere"};

inline constexpr std::array<std::string_view, 3> kTreeNames{"auto", "host", "device"};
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
    TreeBuilder tree = TreeBuilder::Auto;
    std::optional<uint32_t> samples;
    std::optional<double> seconds;
    LoadOptions load;
    ViewOptions view;
    RenderSettings settings;  // but for the size, and an environment from a file
    DisplaySettings display;
    bool autoExposure = false;  // then Renderer::meterExposure gives display.exposureStops
    bool denoise = false;
    bool quiet = false;
    // Whether these were given, and so are not left to Renderer::chooseLook.
    bool strengthGiven = false;
    bool exposureGiven = false;  // `auto` too
    bool toneCurveGiven = false;
    bool firstReleaseView = false;  // then a missing environment is api::defaultEnvironment
    // Whether only the config file names these.
    bool outputIsFromConfig = false;
    bool statsIsFromConfig = false;
    bool traceIsFromConfig = false;
};

// The options' setters refer to `into`.
std::vector<OptionGroup> renderOptionGroups(RenderOptions& into);

// Throws if the last sample would pass the limit.
api::Budget budgetOf(const RenderOptions& options);

// With the environment read from its file, and the transparency that a background needs.
RenderSettings settingsOf(const RenderOptions& options);

// Says so if `auto` found no GPU.
void warnOfSoftware(const RenderOptions& options, const DeviceInfo& device);

}  // namespace raypool::cli
