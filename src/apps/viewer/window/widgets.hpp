#pragma once

#include <optional>
#include <span>
#include <string>

// Dear ImGui's widgets in the forms that the panel needs. Each returns what the user has just set.
namespace raypool::viewer {

// `names` may come from a file, so they are shown as they are and never read as ImGui's labels.
// `current` may be past them, and `otherwise` then shows.
std::optional<size_t> chooseFrom(const char* label, std::span<const std::string> names,
                                 size_t current, const std::string& otherwise = "");

struct SliderRange {
    double lowest;
    double highest;
    const char* format;
    bool logarithmic = false;
};

std::optional<double> slide(const char* label, double current, const SliderRange& range);

void showText(const std::string& text);

}  // namespace raypool::viewer
