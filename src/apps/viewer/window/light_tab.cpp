#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "apps/viewer/lights.hpp"
#include "apps/viewer/window/tabs.hpp"
#include "apps/viewer/window/widgets.hpp"

namespace raypool::viewer {
namespace {

// Where it stands, as seen from its target. The angles are an Orbit's.
bool editBearing(Light& light) {
    const glm::dvec3 way = toGlm(light.position) - toGlm(light.target);
    double distance = glm::length(way);
    double azimuth = glm::degrees(std::atan2(way.x, way.z));
    double elevation = glm::degrees(std::atan2(way.y, std::hypot(way.x, way.z)));
    bool changed = editNumber("Azimuth", azimuth, {-179.9, 179.9, "%.0f°"});
    changed |= editNumber("Elevation", elevation, {-89.9, 89.9, "%.1f°"});
    if (light.type != LightType::Sun) changed |= editAmount("Distance", distance);
    if (!changed || distance == 0) return false;
    const double around = glm::radians(azimuth);
    const double above = glm::radians(elevation);
    const glm::dvec3 side(std::cos(above) * std::sin(around), std::sin(above),
                          std::cos(above) * std::cos(around));
    light.position = fromGlm(toGlm(light.target) + distance * side);
    return true;
}

bool editShape(Light& light, double sceneRadius) {
    if (light.type == LightType::Sun)
        return editNumber("Width", light.angleDegrees, {0, 90, "%.2f°", true});
    if (light.type == LightType::Area) {
        const bool changed = editAmount("Width", light.size.width);
        return editAmount("Height", light.size.height) || changed;
    }
    bool changed = editAmount("Radius", light.radius, sceneRadius / 10);
    if (light.type == LightType::Point) return changed;
    double softness = 1 - light.innerConeDegrees / light.outerConeDegrees;
    bool isConeChanged = editNumber("Cone", light.outerConeDegrees, {0.5, 90, "%.1f°"});
    isConeChanged |= editNumber("Soft edge", softness, {0.01, 1, "%.2f"});
    if (isConeChanged) light.innerConeDegrees = (1 - softness) * light.outerConeDegrees;
    return changed || isConeChanged;
}

bool editLight(Light& light, const Session& session) {
    static const std::vector<std::string> types(kLightNames.begin(), kLightNames.end());
    constexpr std::array kUnits{"Candela", "Candela", "Lux", "Radiance"};
    const double radius = session.extent().radius;
    const auto type = chooseFrom("Type", types, static_cast<size_t>(light.type));
    if (type) light = asType(light, static_cast<LightType>(*type));
    bool changed = editColor("Colour", light.color) || type;
    changed |= editAmount(kUnits.at(static_cast<size_t>(light.type)), light.intensity);
    changed |= editShape(light, radius);
    changed |= ImGui::Checkbox("The camera sees it", &light.visible);

    showHeading("Place");
    changed |= editVector("Position", light.position, radius / 500, "%.3f");
    if (light.type != LightType::Point) {
        changed |= editVector("Target", light.target, radius / 500, "%.3f");
        changed |= editBearing(light);
    }
    if (ImGui::Button("Put it at the camera")) {
        const Camera& camera = session.frame().camera;
        light.position = camera.eye;
        light.target = camera.target;
        changed = true;
    }
    return changed;
}

void layOutFilesLights(Session& session) {
    LoadOptions load = session.job().load;
    const size_t added = session.scene().lights().size() + load.suns.size() + load.lights.size();
    const bool hasLamps = session.info()->lamps > added;
    if (!hasLamps && session.info()->emissiveTriangles == 0 && load.sceneLights) return;
    showHeading("The models' own lights");
    bool changed = ImGui::Checkbox("On", &load.sceneLights);
    if (hasLamps) {
        const float scale = load.lightScale.value_or(session.info()->lightScale);
        if (const auto set = dragAmount("Lamps' scale", scale)) {
            load.lightScale = static_cast<float>(*set);
            changed = true;
        }
        changed |= editAmount("Lamps' radius", load.lightRadius, session.extent().radius / 10);
        changed |= editNumber("Suns' width", load.sunAngleDegrees, {0, 90, "%.2f°", true});
    }
    if (changed) session.pose(load);
}

}  // namespace

void layOutLights(Workspace& workspace) {
    Editor& editor = workspace.editor;
    Session& session = workspace.session;
    ImGui::AlignTextToFramePadding();
    showText("Add");
    for (const LightType type :
         {LightType::Area, LightType::Point, LightType::Spot, LightType::Sun}) {
        ImGui::SameLine();
        if (ImGui::Button(kLightNames.at(static_cast<size_t>(type)))) editor.addLight(type);
    }
    const std::vector<LightInfo> lights = session.scene().lights();
    const auto nameOf = [&](size_t i) {
        const std::string& name = lights[i].light.name;
        return name.empty() ? fmt::format("{} light", kLightNames.at(size_t(lights[i].light.type)))
                            : name;
    };
    const auto isSelected = [&](size_t i) { return lights[i].id == editor.selection().light; };
    if (const auto clicked =
            pickFromList("lights", lights.size(), nameOf, isSelected, 0.7f * listHeight()))
        editor.select({.light = lights[*clicked].id});

    if (const std::optional<LightId> id = editor.selection().light) {
        Light light = session.scene().light(*id);
        if (editLight(light, session))
            session.changeScene([&](Scene& scene) { scene.changeLight(*id, light); });
        ImGui::SameLine();
        if (ImGui::Button("Delete")) editor.remove();
        if (light.type != LightType::Point) showRemark("Ctrl+click a surface to aim it there.");
    }
    layOutFilesLights(session);
}

}  // namespace raypool::viewer
