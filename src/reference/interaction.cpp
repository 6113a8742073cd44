#include "reference/interaction.hpp"

#include "reference/normals.hpp"
#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

Crossing crossingAt(const Geometry& geometry, const Hit& hit, const glm::dvec3& view) {
    return {geometry.materialOf(hit.point.triangle), hit.point.showsBack(view),
            hit.passesSolidsBack};
}

MaterialInputs inputsSeenFrom(const Geometry& geometry, const Hit& hit, const glm::dvec3& view,
                              const Interior& before, bool letsOut) {
    MaterialInputs inputs = inputsAt(geometry, hit.point);
    if (inputs.wall != Wall::Solid) return inputs;
    inputs.relativeIor = before.relativeIor(crossingAt(geometry, hit, view));
    if (letsOut) {
        const double cosine = glm::dot(view, orientationAt(geometry, hit.point, view).normal);
        if (1 - square(cosine) > 0.9 * square(inputs.relativeIor)) inputs.relativeIor = 1;
    }
    return inputs;
}

}  // namespace

Interaction::Interaction(Stage& stage, const Hit& where, const glm::dvec3& toViewer,
                         const Interior& before, bool letsOut)
    : hit(where),
      view(toViewer),
      inputs(inputsSeenFrom(stage.geometry, hit, view, before, letsOut)),
      bsdf(inputs, orientationAt(stage.geometry, hit.point, view), view, stage.random),
      beyond(before.beyond(crossingAt(stage.geometry, hit, view))) {}

bool Interaction::goesThroughGlass(const glm::dvec3& direction) const {
    const bool isSolidsBack = inputs.wall == Wall::Solid && hit.point.showsBack(view);
    return inputs.isGlass() && (isSolidsBack || !bsdf.reflects(direction));
}

bool Interaction::runsBack(const glm::dvec3& direction) const {
    return bsdf.reflects(direction) != (glm::dot(direction, hit.point.side(view)) > 0);
}

glm::dvec3 Interaction::originToward(const Geometry& geometry, const glm::dvec3& direction) const {
    const bool isReflected = bsdf.reflects(direction);
    if (!runsBack(direction)) return isReflected ? hit.nearSide : hit.farSide;
    // Embree must find the surface ahead of the ray, for all its rounding.
    const glm::dvec3 clearance = hit.point.triangle.slack() * hit.point.side(view);
    return isReflected ? hit.nearSide + clearance + bulgeAt(geometry, hit.point, view)
                       : hit.farSide - clearance;
}

}  // namespace raypool::reference
