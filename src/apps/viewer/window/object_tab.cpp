#include "apps/viewer/window/object_tab.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "apps/viewer/file_kinds.hpp"
#include "apps/viewer/window/tabs.hpp"
#include "apps/viewer/window/widgets.hpp"

namespace raypool::viewer {
namespace {

void layOutPartsMaterial(Workspace& workspace, const Listing& listing) {
    const Selection selection = workspace.editor.selection();
    if (!selection.material) return;
    const auto cover = [&](const std::function<MaterialId(Scene&)>& chosen) {
        workspace.session.changeScene([&](Scene& scene) {
            const MaterialId id = chosen(scene);
            for (const Part& part : selection.parts) setMaterial(scene, part, id);
        });
    };
    showHeading("Material");
    const size_t current =
        std::ranges::find(listing.materials, *selection.material) - listing.materials.begin();
    if (const auto chosen = chooseFrom("##material", listing.materialNames, current))
        return cover([&](Scene&) { return listing.materials[*chosen]; });
    explain("Covers all of the selection with another material");
    ImGui::SameLine();
    if (ImGui::Button("Own copy")) {
        return cover([&](Scene& scene) {
            Material copy = scene.material(*selection.material);
            const std::string stem = copy.name.empty() ? "Material" : copy.name;
            for (int number = 2; !scene.findMaterials(copy.name).empty(); ++number)
                copy.name = fmt::format("{} {}", stem, number);
            return setMaterial(scene, selection.parts.back(), copy);
        });
    }
    explain("Covers the selection with a copy, so that other objects keep the original");
    layOutMaterial(workspace.session, *selection.material);
}

}  // namespace

// A shear has no fields, and is lost once one of them is changed.
ObjectTab::Fields ObjectTab::fieldsOf(const Transform& transform) {
    const glm::dmat4 matrix = toGlm(transform);
    glm::dmat3 turn(matrix);
    glm::dvec3 scale(glm::length(turn[0]), glm::length(turn[1]), glm::length(turn[2]));
    if (glm::determinant(turn) < 0) scale.x = -scale.x;
    for (int i = 0; i < 3; ++i) turn[i] = scale[i] == 0 ? glm::dmat3(1.0)[i] : turn[i] / scale[i];
    const double level = std::hypot(turn[0].x, turn[0].y);
    glm::dvec3 angles(std::atan2(turn[1].z, turn[2].z), std::atan2(-turn[0].z, level),
                      std::atan2(turn[0].y, turn[0].x));
    if (level < 1e-6) angles = {std::atan2(-turn[2].y, turn[1].y), angles.y, 0};
    angles = glm::degrees(angles);
    // 0, 120, 0 is easier to read than 180, 60, 180.
    if (std::abs(angles.x) > 90 && std::abs(angles.z) > 90) {
        const auto half = [](double angle) { return std::copysign(180.0, angle); };
        angles = {angles.x - half(angles.x), half(angles.y) - angles.y, angles.z - half(angles.z)};
    }
    return {fromGlm(glm::dvec3(matrix[3]) + 0.0), fromGlm(angles + 0.0), fromGlm(scale)};
}

void ObjectTab::layOutTransform(Session& session, const Part& part, const Transform& transform) {
    if (ofFields_ != transform) fields_ = fieldsOf(transform);
    ofFields_ = transform;
    Fields set = fields_;
    bool changed = editVector("Position", set.position, session.extent().radius / 500, "%.3f");
    changed |= editVector("Rotation", set.rotation, 0.5, "%.1f°");
    changed |= editVector("Scale", set.scale, 0.005 * glm::length(toGlm(set.scale)), "%.4g");
    const auto apply = [&](Scene& scene) {
        place(scene, part, transformOf(set.position, set.rotation, set.scale));
    };
    if (!changed || !session.changeScene(apply)) return;
    fields_ = set;
    ofFields_ = describe(session.scene(), part).worldTransform;
}

void ObjectTab::layOutList(Editor& editor, const Listing& listing, bool reveals) {
    ImGui::InputTextWithHint("##filter", "Find by name", &filter_);
    const std::string sought = inLowerCase(filter_);
    std::vector<const Listing::Row*> rows;
    std::optional<size_t> revealed;
    for (const Listing::Row& row : listing.parts) {
        if (!sought.empty() && inLowerCase(row.name).find(sought) == std::string::npos) continue;
        if (reveals && !editor.selection().parts.empty() &&
            row.part == editor.selection().parts.back())
            revealed = rows.size();
        rows.push_back(&row);
    }
    const auto clicked = pickFromList(
        "objects", rows.size(), [&](size_t i) { return rows[i]->name; },
        [&](size_t i) { return editor.selection().has(rows[i]->part); }, listHeight(), revealed);
    if (clicked)
        editor.select(rows[*clicked]->part, ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl);
}

void ObjectTab::layOut(Workspace& workspace, const Listing& listing, bool reveals) {
    Editor& editor = workspace.editor;
    Session& session = workspace.session;
    if (ImGui::Button("Add a model...")) workspace.chooseModelToAdd();
    ImGui::SameLine();
    layOutList(editor, listing, reveals);

    const std::vector<Part> parts = editor.selection().parts;
    if (parts.empty())
        return showRemark("Click an object in the picture to select it. Shift selects several.");
    NodeInfo last = describe(session.scene(), parts.back());
    if (ImGui::Checkbox("Visible", &last.visible)) {
        session.changeScene([&](Scene& scene) {
            for (const Part& part : parts) setVisible(scene, part, last.visible);
        });
    }
    ImGui::SameLine();
    if (ImGui::Button("Delete")) return editor.remove();
    if (parts.size() == 1 && !parts[0].node) {
        ImGui::SameLine();
        if (ImGui::Button("Put down")) editor.restOnWhatIsBelow();
        explain("Lowers it until it touches what is below");
    }
    if (parts.size() == 1) layOutTransform(session, parts[0], last.worldTransform);
    layOutPartsMaterial(workspace, listing);
}

}  // namespace raypool::viewer
