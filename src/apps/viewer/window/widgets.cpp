#include "apps/viewer/window/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/color_space.hpp>

#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

bool chooseRow(size_t index, const std::string& name, bool isChosen) {
    ImGui::PushID(static_cast<int>(index));
    const bool isClicked = ImGui::Selectable("", isChosen);
    ImGui::SameLine();
    showText(name);
    ImGui::PopID();
    return isClicked;
}

}  // namespace

bool beginPinned(const char* name, const ImVec2& corner, ImGuiWindowFlags flags) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({corner.x * screen.x, corner.y * screen.y}, ImGuiCond_Always, corner);
    return ImGui::Begin(name, nullptr,
                        flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove);
}

void showText(const std::string& text) {
    ImGui::TextUnformatted(printable(text).c_str());
}

void showHeading(const std::string& text) {
    ImGui::Spacing();
    ImGui::Separator();
    showText(text);
}

void showRemark(const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    ImGui::PushTextWrapPos();
    showText(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void explain(const char* text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", text);
}

std::optional<size_t> chooseFrom(const char* label, std::span<const std::string> names,
                                 size_t current, const std::string& otherwise) {
    // A combo's preview is cut at "##", so that pair is parted there.
    std::string preview = printable(current < names.size() ? names[current] : otherwise);
    for (size_t at = 0; (at = preview.find("##", at)) != std::string::npos;)
        preview.insert(++at, 1, ' ');
    if (!ImGui::BeginCombo(label, preview.c_str(), ImGuiComboFlags_HeightLarge))
        return std::nullopt;
    std::optional<size_t> chosen;
    for (size_t i = 0; i < names.size(); ++i) {
        if (chooseRow(i, names[i], i == current) && i != current) chosen = i;
    }
    ImGui::EndCombo();
    return chosen;
}

std::optional<size_t> pickFromList(const char* id, size_t count,
                                   const std::function<std::string(size_t)>& nameOf,
                                   const std::function<bool(size_t)>& isChosen, float height,
                                   std::optional<size_t> revealed) {
    std::optional<size_t> clicked;
    if (ImGui::BeginChild(id, {0, height}, /*border=*/true)) {
        const float row = ImGui::GetTextLineHeightWithSpacing();
        if (revealed) {
            const float top = row * static_cast<float>(*revealed);
            const float lowest = top + 2 * row - ImGui::GetWindowHeight();
            ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), lowest), top));
        }
        ImGuiListClipper shown;
        for (shown.Begin(static_cast<int>(count), row); shown.Step();) {
            for (size_t i = shown.DisplayStart; i < static_cast<size_t>(shown.DisplayEnd); ++i) {
                if (chooseRow(i, nameOf(i), isChosen(i))) clicked = i;
            }
        }
    }
    ImGui::EndChild();
    return clicked;
}

std::optional<double> slide(const char* label, double current, const SliderRange& range) {
    const ImGuiSliderFlags flags = range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0;
    double value = current;
    const bool changed = ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &range.lowest,
                                             &range.highest, range.format, flags);
    // A number can also be typed.
    if (!changed || !std::isfinite(value)) return std::nullopt;
    return std::clamp(value, range.lowest, range.highest);
}

std::optional<double> dragAmount(const char* label, double current, double unit) {
    double value = current;
    const auto step = static_cast<float>(0.01 * (current > 0 ? current : unit));
    const bool changed = ImGui::DragScalar(label, ImGuiDataType_Double, &value, step, nullptr,
                                           nullptr, "%.4g", ImGuiSliderFlags_NoRoundToFormat);
    if (!changed || !std::isfinite(value)) return std::nullopt;
    return std::max(value, 0.0);
}

bool editVector(const char* label, Vector3& value, double stepPerPixel, const char* format) {
    Vector3 edited = value;
    const bool changed = ImGui::DragScalarN(label, ImGuiDataType_Double, edited.data(), 3,
                                            static_cast<float>(stepPerPixel), nullptr, nullptr,
                                            format, ImGuiSliderFlags_NoRoundToFormat);
    if (!changed || !std::isfinite(edited[0] + edited[1] + edited[2])) return false;
    value = edited;
    return true;
}

bool editColor(const char* label, Color& linear) {
    constexpr float kGamma = 2.4f;
    glm::vec3 shown = glm::convertLinearToSRGB(glm::vec3(linear[0], linear[1], linear[2]), kGamma);
    if (!ImGui::ColorEdit3(label, &shown.x,
                           ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                               ImGuiColorEditFlags_NoDragDrop)) {
        return false;
    }
    const glm::vec3 set = glm::clamp(glm::convertSRGBToLinear(shown, kGamma), 0.0f, 1.0f);
    linear = {set.x, set.y, set.z};
    return true;
}

}  // namespace raypool::viewer
