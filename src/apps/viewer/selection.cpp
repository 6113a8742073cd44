#include "apps/viewer/selection.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "apps/viewer/lights.hpp"
#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

template <typename Look>
bool isFound(const Look& look) try {
    look();
    return true;
} catch (const Error&) {
    return false;
}

}  // namespace

bool Selection::has(const Part& part) const {
    return std::ranges::count(parts, part) > 0;
}

NodeInfo describe(const Scene& scene, const Part& part) {
    if (part.node) return scene.node(part.object, *part.node);
    const ObjectInfo object = scene.object(part.object);
    return {.name = object.name,
            .object = object.id,
            .transform = object.transform,
            .worldTransform = object.worldTransform,
            .visible = object.visible,
            .materials = object.materials};
}

void place(Scene& scene, const Part& part, const Transform& worldTransform) {
    if (!part.node) return scene.setWorldTransform(part.object, worldTransform);
    scene.changeNode(part.object, *part.node, {.worldTransform = worldTransform});
}

void setVisible(Scene& scene, const Part& part, bool visible) {
    if (!part.node) return scene.setVisible(part.object, visible);
    scene.changeNode(part.object, *part.node, {.visible = visible});
}

void setMaterial(Scene& scene, const Part& part, MaterialId material) {
    if (!part.node) return scene.setMaterial(part.object, material);
    scene.setMaterial(part.object, *part.node, material);
}

MaterialId setMaterial(Scene& scene, const Part& part, const Material& material) {
    return part.node ? scene.setMaterial(part.object, *part.node, material)
                     : scene.setMaterial(part.object, material);
}

Selection withinScene(Selection selection, const Scene& scene) {
    auto& [parts, light, isAtTarget, material] = selection;
    std::erase_if(parts, [&](const Part& p) { return !isFound([&] { describe(scene, p); }); });
    if (light && !isFound([&] { scene.light(*selection.light); })) light.reset();
    if (material && !isFound([&] { scene.material(*selection.material); })) material.reset();
    isAtTarget &= light && scene.light(*light).type != LightType::Point;
    if (!parts.empty()) {
        const std::vector<MaterialId> own = describe(scene, parts.back()).materials;
        if (!own.empty() && std::ranges::count(own, material) == 0) material = own.front();
    }
    return selection;
}

std::vector<live::Surface> surfacesOf(const Scene& scene, const Selection& selection) {
    std::vector<live::Surface> all;
    for (const Part& part : selection.parts) {
        const std::vector<live::Surface> own = live::surfacesOf(scene, part.object, part.node);
        all.insert(all.end(), own.begin(), own.end());
    }
    return all;
}

void transform(Scene& scene, const Selection& selection, const glm::dmat4& motion) {
    if (selection.light) {
        const Light light = scene.light(*selection.light);
        scene.changeLight(*selection.light, transformed(light, motion, selection.isAtTarget));
    }
    for (const Part& part : selection.parts) {
        // A node goes with its whole anyway.
        const auto whole = part.node ? part.object : scene.object(part.object).whole;
        if (whole && selection.has({*whole})) continue;
        place(scene, part, fromGlm(motion * toGlm(describe(scene, part).worldTransform)));
    }
}

}  // namespace raypool::viewer
