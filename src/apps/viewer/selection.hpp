#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/live.hpp"
#include "apps/viewer/projection.hpp"

namespace raypool::viewer {

// An object, or one node of an object whose nodes have no ids.
struct Part {
    ObjectId object{};
    std::optional<uint32_t> node;

    bool operator==(const Part&) const = default;
};

// Parts or a light, and the material that the panel shows.
struct Selection {
    std::vector<Part> parts;
    std::optional<LightId> light;
    bool isAtTarget = false;  // the handles are on what the light is aimed at
    std::optional<MaterialId> material;

    bool isEmpty() const { return parts.empty() && !light; }
    bool has(const Part& part) const;
    bool operator==(const Selection&) const = default;
};

// What the scene tells of either kind of part. These throw if the scene lacks it.
NodeInfo describe(const Scene& scene, const Part& part);
void place(Scene& scene, const Part& part, const Transform& worldTransform);
void setVisible(Scene& scene, const Part& part, bool visible);
void setMaterial(Scene& scene, const Part& part, MaterialId material);
MaterialId setMaterial(Scene& scene, const Part& part, const Material& material);

// Without what the scene no longer has, as after an undo.
Selection withinScene(Selection selection, const Scene& scene);

std::vector<live::Surface> surfacesOf(const Scene& scene, const Selection& selection);

// Applies a motion of the world to all that is selected. A light that is moved stays aimed at its
// target; one that is scaled changes its size.
void transform(Scene& scene, const Selection& selection, const glm::dmat4& motion);

}  // namespace raypool::viewer
