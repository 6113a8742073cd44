#include <algorithm>

#include "apps/viewer/window/tabs.hpp"
#include "apps/viewer/window/widgets.hpp"

namespace raypool::viewer {
namespace {

// Of an environment that has just one.
std::optional<Color> colourOf(const Job& job) {
    const Environment& used = job.settings.environment;
    if (!used || used->rgba.size() != 4 || !environmentName(used).empty() ||
        !job.environmentFile.empty())
        return std::nullopt;
    return Color{used->rgba[0], used->rgba[1], used->rgba[2]};
}

void layOutEnvironment(Workspace& workspace) {
    Session& session = workspace.session;
    std::optional<Color> colour = colourOf(session.job());
    std::vector<std::string> names(environmentNames().begin(), environmentNames().end());
    const size_t builtIn = names.size();
    names.insert(names.end(), {"none", "one colour", "a file..."});
    const std::string_view name = environmentName(session.job().settings.environment);
    size_t current = std::ranges::find(names, name) - names.begin();
    if (colour) current = builtIn + (colour != Color{});
    if (const auto chosen =
            chooseFrom("Environment", names, current, session.job().environmentFile.filename())) {
        if (*chosen < builtIn) session.useEnvironment(namedEnvironment(names[*chosen]));
        if (*chosen == builtIn) session.useEnvironment(uniformEnvironment(0, 0, 0));
        if (*chosen == builtIn + 1) session.useEnvironment(uniformEnvironment(1, 1, 1));
        if (*chosen == builtIn + 2) workspace.chooseEnvironment();
    }
    if (colour && colour != Color{} && editColor("Colour", *colour))
        session.useEnvironment(uniformEnvironment((*colour)[0], (*colour)[1], (*colour)[2]));

    RenderSettings settings = session.job().settings;
    bool changed = editAmount("Strength", settings.environmentStrength);
    changed |= editNumber("Rotation", settings.environmentRotationDegrees, {-180, 180, "%.0f°"});
    if (changed) session.edit().job.settings = settings;
    if (name == "sky")
        showRemark("The sky follows the first sun. Add one under Lights to set the time of day.");
}

void layOutBackground(Session& session) {
    static const std::vector<std::string> kinds{"the environment", "a colour", "transparent"};
    const Job& job = session.job();
    const size_t kind = job.settings.transparent ? 2 : job.display.background.has_value();
    if (const auto chosen = chooseFrom("Background", kinds, kind)) {
        Job& changed = session.edit().job;
        changed.settings.transparent = *chosen == 2;
        changed.display.background = *chosen == 1 ? std::optional(Color{1, 1, 1}) : std::nullopt;
    }
    if (auto colour = job.display.background; colour && editColor("Colour##behind", *colour))
        session.edit().job.display.background = colour;
}

void layOutFloor(Session& session) {
    static const std::vector<std::string> kinds{"none", "only shadows", "real"};
    constexpr SliderRange kFraction{0, 1, "%.2f"};
    RenderSettings s = session.job().settings;
    const size_t kind = s.floor ? 2 : s.ground || s.groundReflection > 0;
    if (const auto chosen = chooseFrom("Floor", kinds, kind)) {
        s.floor = *chosen == 2 ? std::optional(Color{0.6f, 0.6f, 0.6f}) : std::nullopt;
        s.ground = *chosen == 1;
        s.groundReflection = 0;
        session.edit().job.settings = s;
        return;
    }
    if (kind == 0) return;
    bool changed = s.floor ? editColor("Colour##floor", *s.floor)
                           : editNumber("Reflection", s.groundReflection, kFraction);
    changed |= editNumber("Roughness", s.floorRoughness, kFraction);
    if (s.floor) changed |= editNumber("Metallic", s.floorMetallic, kFraction);
    const double lowest = session.info()->boundsMin[1];
    if (bool follows = !s.floorHeight; ImGui::Checkbox("Under the lowest point", &follows)) {
        s.floorHeight = follows ? std::nullopt : std::optional(lowest);
        changed = true;
    }
    const double reach = 2 * session.extent().radius;
    if (s.floorHeight)
        changed |= editNumber("Height", *s.floorHeight, {lowest - reach, lowest + reach, "%.3f"});
    if (!s.floor) s.ground = true;  // it may have been on only by its reflection
    if (changed) session.edit().job.settings = s;
}

void layOutCoordinates(Session& session) {
    static const std::vector<std::string> axes{"Y", "Z"};
    static const std::vector<std::string> units{"metres", "centimetres", "millimetres", "inches"};
    LoadOptions load = session.job().load;
    const auto axis = chooseFrom("Up axis", axes, static_cast<size_t>(load.modelUp));
    const auto unit = chooseFrom("Units", units, static_cast<size_t>(load.units));
    if (axis) load.modelUp = static_cast<UpAxis>(*axis);
    if (unit) load.units = static_cast<Units>(*unit);
    if (!axis && !unit) return;
    session.pose(load);
    session.frameScene();
}

}  // namespace

void layOutWorld(Workspace& workspace, const Listing& listing) {
    layOutEnvironment(workspace);
    ImGui::Separator();
    layOutBackground(workspace.session);
    ImGui::Separator();
    layOutFloor(workspace.session);
    if (!listing.hasLoadedFile) return;
    showHeading("The opened model's coordinates");
    layOutCoordinates(workspace.session);
}

}  // namespace raypool::viewer
