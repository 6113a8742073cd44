#pragma once

#include <string_view>

// What marks a config file as a saved view.
namespace raypool::jobs {

constexpr const char* kViewVersionKey = "view-version";
constexpr std::string_view kViewHeading =
    "# For 'raypool render --config' or 'raypool view --config'.";

}  // namespace raypool::jobs
