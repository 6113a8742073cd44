#include <algorithm>
#include <cmath>

#include "apps/viewer/window/tabs.hpp"
#include "apps/viewer/window/widgets.hpp"

namespace raypool::viewer {
namespace {

constexpr SliderRange kShare{0, 1, "%.2f"};

// A map multiplies its number, so the number alone could not make it just any value.
bool offerToDrop(const char* label, std::optional<TextureMap>& map) {
    if (!map || !ImGui::SmallButton(label)) return false;
    map.reset();
    return true;
}

bool editGlass(Material& m, double depth) {
    static const std::vector<std::string> kinds{"none", "thin, as a pane", "solid"};
    const size_t kind = m.transmission == 0 ? 0 : 1 + m.solid;
    if (const auto chosen = chooseFrom("Glass", kinds, kind)) {
        if (kind == 0) {
            m.metallic = m.roughness = 0;
            m.alphaMode = m.alphaMode == AlphaMode::Blend ? AlphaMode::Opaque : m.alphaMode;
            m.unlit = false;
            m.doubleSided = true;
            m.specular = m.transmission = 1;
            m.transmissionTexture.reset();
        }
        if (*chosen == 0) m.transmission = 0;
        m.solid = *chosen == 2;
        return true;
    }
    if (kind == 0) return false;
    bool changed = editNumber("Transmission", m.transmission, {0.01, 1, "%.2f"});
    changed |= editNumber("IOR", m.ior, {1, 3, "%.3f"});
    if (!m.solid) return changed;
    const auto metres = static_cast<float>(depth);
    Color tint;
    for (size_t c = 0; c < 3; ++c) tint[c] = std::exp(-m.absorption[c] * metres);
    if (editColor("Tint inside", tint)) {
        for (size_t c = 0; c < 3; ++c)
            m.absorption[c] = std::log(1 / std::max(tint[c], 1e-4f)) / metres;
        changed = true;
    }
    explain("The colour of light that has gone through a tenth of the scene's size");
    return editNumber("Dispersion", m.dispersion, {0, 2, "%.2f"}) || changed;
}

bool editEmission(Material& m) {
    float strength = std::ranges::max(m.emission);
    Color hue{1, 1, 1};
    for (size_t c = 0; c < 3 && strength > 0; ++c) hue[c] = m.emission[c] / strength;
    bool changed = editAmount("Glow", strength);
    if (strength > 0) changed |= editColor("Glow's colour", hue);
    for (size_t c = 0; c < 3 && changed; ++c) m.emission[c] = strength * hue[c];
    return changed;
}

bool editLayers(Material& m) {
    bool changed = editNumber("Specular", m.specular, kShare);
    changed |= editNumber("Clearcoat", m.clearcoat, kShare);
    if (m.clearcoat > 0) changed |= editNumber("Coat's roughness", m.clearcoatRoughness, kShare);
    changed |= editColor("Sheen", m.sheenColor);
    if (m.sheenColor != Color{})
        changed |= editNumber("Sheen's roughness", m.sheenRoughness, kShare);
    changed |= editNumber("Translucency", m.diffuseTransmission, kShare);
    changed |= editNumber("Anisotropy", m.anisotropy, kShare);
    changed |= editNumber("Iridescence", m.iridescence, kShare);
    if (m.normalTexture) changed |= editNumber("Normal map", m.normalScale, {0, 4, "%.2f"});
    if (const auto alpha =
            slide("Opacity", m.alphaMode == AlphaMode::Opaque ? 1 : m.alpha, kShare)) {
        m.alpha = static_cast<float>(*alpha);
        if (m.alphaMode == AlphaMode::Opaque) m.alphaMode = AlphaMode::Blend;
        changed = true;
    }
    return ImGui::Checkbox("Seen from behind", &m.doubleSided) || changed;
}

}  // namespace

void layOutMaterial(Session& session, MaterialId id) {
    Material m = session.scene().material(id);
    bool changed = editColor("Base colour", m.baseColor);
    changed |= offerToDrop("Remove the colour map", m.baseColorTexture);
    changed |= editNumber("Metallic", m.metallic, kShare);
    changed |= editNumber("Roughness", m.roughness, kShare);
    changed |= offerToDrop("Remove the roughness map", m.metallicRoughnessTexture);
    changed |= editGlass(m, session.extent().radius / 5);
    changed |= editEmission(m);
    if (ImGui::TreeNodeEx("More", ImGuiTreeNodeFlags_NoTreePushOnOpen)) changed |= editLayers(m);
    if (changed) session.changeScene([&](Scene& scene) { scene.changeMaterial(id, m); });
}

void layOutMaterials(Workspace& workspace, const Listing& listing, bool reveals) {
    const std::optional<MaterialId> current = workspace.editor.selection().material;
    const size_t row = std::ranges::find(listing.materials, current) - listing.materials.begin();
    const auto clicked = pickFromList(
        "materials", listing.materials.size(), [&](size_t i) { return listing.materialNames[i]; },
        [&](size_t i) { return i == row; }, listHeight(),
        reveals && current ? std::optional(row) : std::nullopt);
    if (current) {
        layOutMaterial(workspace.session, *current);
    } else {
        showRemark("Choose a material here, or click it in the picture.");
    }
    if (clicked) workspace.editor.select({.material = listing.materials[*clicked]});
}

}  // namespace raypool::viewer
