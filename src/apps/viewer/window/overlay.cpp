#include "apps/viewer/window/overlay.hpp"

#include <imgui.h>

#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "apps/viewer/lights.hpp"

namespace raypool::viewer {
namespace {

constexpr ImU32 kSelected = IM_COL32(255, 160, 40, 255);
constexpr ImU32 kUnselected = IM_COL32(255, 245, 200, 255);
constexpr ImU32 kWhite = IM_COL32(255, 255, 255, 255);
constexpr ImU32 kHeld = IM_COL32(255, 240, 60, 255);
constexpr ImU32 kShade = IM_COL32(0, 0, 0, 130);
constexpr std::array kAxisColours{IM_COL32(240, 70, 80, 255), IM_COL32(120, 210, 40, 255),
                                  IM_COL32(60, 140, 255, 255)};

// Draws at places of the picture. Lines have a dark rim, so that they show on any colour.
class Pen {
public:
    explicit Pen(const Camera& camera) : view_(camera) {}

    ImVec2 pointOf(const glm::dvec2& place) const {
        return {screen_.x / 2 + screen_.y * static_cast<float>(place.x),
                screen_.y / 2 - screen_.y * static_cast<float>(place.y)};
    }

    glm::dvec2 pointer() const {
        const ImVec2 at = ImGui::GetIO().MousePos;
        return glm::dvec2(at.x - screen_.x / 2, screen_.y / 2 - at.y) / double{screen_.y};
    }

    void line(const std::vector<glm::dvec2>& places, ImU32 colour, float ems) const {
        std::vector<ImVec2> points;
        points.reserve(places.size());
        for (const glm::dvec2& place : places) points.push_back(pointOf(place));
        const int count = static_cast<int>(points.size());
        list_.AddPolyline(points.data(), count, kShade, 0, (ems + 0.12f) * em_);
        list_.AddPolyline(points.data(), count, colour, 0, ems * em_);
    }

    void dot(const glm::dvec2& place, ImU32 colour, float ems, int sides = 16) const {
        list_.AddNgonFilled(pointOf(place), (ems + 0.1f) * em_, kShade, sides);
        list_.AddNgonFilled(pointOf(place), ems * em_, colour, sides);
    }

    void arrowhead(const glm::dvec2& from, const glm::dvec2& to, ImU32 colour) const {
        const glm::dvec2 along = double{em_ / screen_.y} * glm::normalize(to - from);
        const glm::dvec2 across = 0.36 * glm::dvec2(-along.y, along.x);
        list_.AddTriangleFilled(pointOf(to + 0.5 * along), pointOf(to - 0.5 * along - across),
                                pointOf(to - 0.5 * along + across), colour);
    }

    // What is behind the camera is cut off.
    void segment(glm::dvec3 from, glm::dvec3 to, ImU32 colour) const {
        from = view_.seen(from);
        to = view_.seen(to);
        if (from.z < to.z) std::swap(from, to);
        if (from.z <= view_.leastDepth) return;
        if (to.z < view_.leastDepth)
            to = glm::mix(from, to, (from.z - view_.leastDepth) / (from.z - to.z));
        const auto start = view_.placeOfSeen(from);
        const auto end = view_.placeOfSeen(to);
        if (start && end) line({*start, *end}, colour, 0.13f);
    }

    void marker(const glm::dvec3& point, ImU32 colour, float ems, int sides = 16) const {
        if (const auto place = view_.placeOf(point)) dot(*place, colour, ems, sides);
    }

    void label(const glm::dvec3& point, const std::string& text, ImU32 colour) const {
        const auto place = view_.placeOf(point);
        if (!place) return;
        const ImVec2 at{std::round(pointOf(*place).x + em_),
                        std::round(pointOf(*place).y + em_ / 2)};
        list_.AddText({at.x + 1, at.y + 1}, kShade, text.c_str());
        list_.AddText(at, colour, text.c_str());
    }

private:
    Projection view_;
    ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
    ImVec2 screen_ = ImGui::GetIO().DisplaySize;
    float em_ = ImGui::GetFontSize();
};

void drawOutline(const std::vector<PixelRun>& runs) {
    const float unit = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
    const auto corner = [&](uint32_t x, uint32_t y) {
        return ImVec2(unit * static_cast<float>(x), unit * static_cast<float>(y));
    };
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const PixelRun& run : runs)
        list.AddRectFilled(corner(run.first, run.y), corner(run.end, run.y + 1), kSelected);
}

// An area light's rectangle, a spot's cone, and the line to the target.
void drawLightsShape(const Pen& pen, const Light& light) {
    const glm::dvec3 position = toGlm(light.position);
    const glm::dvec3 target = toGlm(light.target);
    const glm::dmat3 axes = axesOf(light);
    const auto around = [&](int corner, int corners, const glm::dvec2& radii) {
        const double angle = std::numbers::pi * (2 * corner + 1) / corners;
        return axes * glm::dvec3(radii * glm::dvec2(std::cos(angle), std::sin(angle)), 0);
    };
    const auto polygon = [&](const glm::dvec3& centre, int corners, const glm::dvec2& radii) {
        for (int i = 0; i < corners; ++i) {
            pen.segment(centre + around(i, corners, radii), centre + around(i + 1, corners, radii),
                        kSelected);
        }
    };
    if (light.type == LightType::Point) return polygon(position, 24, glm::dvec2(light.radius));
    pen.segment(position, target, kSelected);
    pen.marker(target, kSelected, 0.45f, 4);
    if (light.type == LightType::Area)
        polygon(position, 4, glm::dvec2(light.size.width, light.size.height) / std::sqrt(2.0));
    if (light.type != LightType::Spot) return;
    const double angle = glm::radians(light.outerConeDegrees);
    const glm::dvec3 centre = glm::mix(position, target, std::cos(angle));
    const glm::dvec2 radii(std::sin(angle) * glm::distance(position, target));
    polygon(centre, 32, radii);
    for (int i = 0; i < 4; ++i) pen.segment(position, centre + around(i, 4, radii), kSelected);
}

void drawHandles(const Pen& pen, const Gizmo& gizmo, const Handle* held) {
    const std::vector<Handle> handles = gizmo.handles();
    if (held == nullptr && !ImGui::GetIO().WantCaptureMouse) {
        if (const auto hovered = gizmo.handleAt(pen.pointer())) held = &handles[*hovered];
    }
    for (const Handle& handle : handles) {
        const bool isCentre = handle.kind == Handle::Kind::Centre;
        ImU32 colour = isCentre ? kWhite : kAxisColours.at(handle.axis);
        if (held && held->kind == handle.kind && held->axis == handle.axis) colour = kHeld;
        if (isCentre) {
            pen.dot(handle.line[0], colour, 0.4f);
            continue;
        }
        pen.line(handle.line, colour, 0.18f);
        if (handle.kind != Handle::Kind::Axis) continue;
        if (gizmo.tool == Tool::Move) pen.arrowhead(handle.line[0], handle.line[1], colour);
        if (gizmo.tool == Tool::Scale) pen.dot(handle.line[1], colour, 0.5f, 4);
    }
}

}  // namespace

void drawOverlay(const Editor& editor, const Session& session) {
    if (!editor.hasMarkers()) return;
    const Pen pen(session.frame().camera);
    drawOutline(editor.outline());
    for (const LightInfo& each : session.scene().lights()) {
        const bool isSelected = each.id == editor.selection().light;
        const ImU32 colour = isSelected ? kSelected : kUnselected;
        if (isSelected) drawLightsShape(pen, each.light);
        pen.marker(toGlm(each.light.position), colour, 0.5f);
        pen.label(toGlm(each.light.position), each.light.name, colour);
    }
    if (const std::optional<Gizmo> gizmo = editor.gizmo())
        drawHandles(pen, *gizmo, editor.heldHandle());
}

void drawCrop(const glm::uvec2& size) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float side = (screen.x - screen.y * static_cast<float>(1.0 * size.x / size.y)) / 2;
    if (side < 1) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({0, 0}, {side, screen.y}, kShade);
    list.AddRectFilled({screen.x - side, 0}, screen, kShade);
}

}  // namespace raypool::viewer
