#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "raypool/camera.hpp"
#include "raypool/material.hpp"

// Dear ImGui's widgets in the forms that the panel needs. Each returns what the user has just set,
// or whether it has changed its argument. Names may come from a file, so they are shown as they are
// and never read as ImGui's labels.
namespace raypool::viewer {

// ImGui::Begin, for a window whose corner is at the same corner of the screen, or whose centre is
// at the centre.
bool beginPinned(const char* name, const ImVec2& corner, ImGuiWindowFlags flags);

void showText(const std::string& text);
void showHeading(const std::string& text);
// Dim, and wrapped.
void showRemark(const std::string& text);
// For the last widget, while the pointer is over it.
void explain(const char* text);

// `current` may be past the names, and `otherwise` then shows.
std::optional<size_t> chooseFrom(const char* label, std::span<const std::string> names,
                                 size_t current, const std::string& otherwise = "");

// A list that scrolls, and lays out only the rows that show. A negative height is what it leaves.
// It scrolls to the row `revealed`.
std::optional<size_t> pickFromList(const char* id, size_t count,
                                   const std::function<std::string(size_t)>& nameOf,
                                   const std::function<bool(size_t)>& isChosen, float height,
                                   std::optional<size_t> revealed = {});

struct SliderRange {
    double lowest;
    double highest;
    const char* format;
    bool logarithmic = false;
};

std::optional<double> slide(const char* label, double current, const SliderRange& range);

template <typename Number>
bool editNumber(const char* label, Number& value, const SliderRange& range) {
    const std::optional<double> set = slide(label, value, range);
    if (set) value = static_cast<Number>(*set);
    return set.has_value();
}

// A drag changes it by a share of itself, so it suits any scale. From 0 it goes by a share of
// `unit`.
std::optional<double> dragAmount(const char* label, double current, double unit = 1);

template <typename Number>
bool editAmount(const char* label, Number& value, double unit = 1) {
    const std::optional<double> set = dragAmount(label, value, unit);
    if (set) value = static_cast<Number>(*set);
    return set.has_value();
}

bool editVector(const char* label, Vector3& value, double stepPerPixel, const char* format);

// It is shown and typed in sRGB.
bool editColor(const char* label, Color& linear);

}  // namespace raypool::viewer
