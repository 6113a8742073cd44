#include "apps/viewer/window/widgets.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace raypool::viewer {

void showText(const std::string& text) {
    ImGui::TextUnformatted(text.c_str());
}

std::optional<size_t> chooseFrom(const char* label, std::span<const std::string> names,
                                 size_t current, const std::string& otherwise) {
    // A combo's preview is cut at "##", so that pair is parted there.
    std::string preview = current < names.size() ? names[current] : otherwise;
    for (size_t at = 0; (at = preview.find("##", at)) != std::string::npos;)
        preview.insert(++at, 1, ' ');
    if (!ImGui::BeginCombo(label, preview.c_str())) return std::nullopt;
    std::optional<size_t> chosen;
    for (size_t i = 0; i < names.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable("", i == current) && i != current) chosen = i;
        ImGui::SameLine();
        showText(names[i]);
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen;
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

}  // namespace raypool::viewer
