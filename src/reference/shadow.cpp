#include "reference/shadow.hpp"

#include "reference/interaction.hpp"

namespace raypool::reference {
namespace {

// Where a shadow ray to an emitter ends, unless a ray would meet another face there.
std::optional<glm::dvec3> approach(Stage& stage, const glm::dvec3& origin,
                                   const LightSample& light) {
    const Point& emitter = *light.emitter;
    const glm::dvec3 direction = normalizeOr(emitter.position() - origin, light.direction);
    // A lifted origin may see another side of it than the point that drew the sample.
    if (emitter.showsBack(-direction) != emitter.showsBack(-light.direction)) return std::nullopt;
    const Hit hit = chooseFace(stage.geometry,
                               stage.intersector.facesAt(emitter, origin, stage.random), direction);
    return hit.point.triangle == emitter.triangle ? std::optional(hit.nearSide) : std::nullopt;
}

}  // namespace

Rgb traceShadow(Stage& stage, const glm::dvec3& origin, const Interior& interior,
                const LightSample& light, Passes passes) {
    const std::optional<glm::dvec3> end =
        light.emitter ? approach(stage, origin, light) : light.source;
    if (light.emitter && !end) return Rgb(0);

    Interior solids = interior.withoutDispersion();
    glm::dvec3 start = origin;
    glm::dvec3 absorbedUpTo = origin;
    Rgb passed(1);
    for (uint32_t count = 0; count <= kMostPanes && passed != Rgb(0); ++count) {
        const glm::dvec3 direction =
            end ? normalizeOr(*end - start, light.direction) : light.direction;
        const std::optional<Hit> hit = stage.trace({start, direction}, RayKind::Scattered,
                                                   end ? glm::distance(*end, start) : kInfinity);
        if (!hit) return passed * solids.transmittance(end ? glm::distance(*end, absorbedUpTo) : 0);

        const scene::Material& material = stage.geometry.materialOf(hit->point.triangle);
        if (!material.isPane() && (passes == Passes::Panes || !material.isGlass())) break;
        const Interaction at(stage, *hit, -direction, solids);
        if (!material.isPane() && !at.inputs.isClearGlass()) break;
        passed *= at.bsdf.straightOn();
        if (!material.isPane() || hit->passesSolidsBack) {
            passed *= solids.transmittance(glm::distance(hit->point.position(), absorbedUpTo));
            absorbedUpTo = hit->point.position();
        }
        solids = at.beyond;
        start = hit->farSide;
    }
    return Rgb(0);
}

GroundLight estimateGroundLight(Stage& stage, const glm::dvec3& position) {
    GroundLight sum;
    sampleLights(stage, position, [&](const LightSample& light) {
        if (light.direction.y <= 0) return;
        const Rgb irradiance = light.irradiance * light.direction.y;
        sum.received += glm::dot(irradiance, traceShadow(stage, position, Interior(0), light,
                                                         Passes::PanesAndClearGlass));
        sum.unshadowed += glm::dot(irradiance, Rgb(1));
    });
    return sum;
}

}  // namespace raypool::reference
