#include "api/scene_bounds.hpp"

#include <glm/geometric.hpp>

#include "api/checks.hpp"
#include "scene/orbit.hpp"
#include "scene/vectors.hpp"

namespace raypool::api {

scene::Fit fitAtRest(Scene::Data& data, const LoadOptions& options) {
    if (options.normalize == Normalize::None) {
        if (const auto& given = options.normalization) {
            checkRange("the normalization's scale", given->scale, 1e-30, 1e30);
            return {0.0 - scene::fromVector3(given->offset), given->scale};
        }
        if (options.spinDegrees == 0 && options.areaLights.empty()) return {};
    }
    const scene::Extremes seen(data.staged);
    const scene::Fit fit = scene::findFit(seen, options.normalize);
    if (seen.isTrimmed() &&
        fit != scene::findFit(scene::Extremes(data.staged, scene::Reach::OfAllCorners),
                              options.normalize)) {
        data.phrases.emplace_back("the centre and size of a model with stray or invisible parts");
    }
    return fit;
}

void measureBounds(Scene::Data& data) {
    const scene::Extremes seen(data.staged);
    const auto [lo, hi] = seen.box();
    data.described.boundsMin = scene::toVector3(lo);
    data.described.boundsMax = scene::toVector3(hi);

    // Release 0.1 kept the eye this share of its distance from the origin away from the model.
    constexpr double kFirstLeastDistance = 1e-6;
    data.movesFraming = glm::distance(lo, hi) < kFirstLeastDistance * glm::length(lo);
    if (!seen.isTrimmed()) return;
    const scene::Extremes all(data.staged, scene::Reach::OfAllCorners);
    data.movesGround = -all.largest([](const glm::dvec3& p) { return -p.y; }) != lo.y;
    data.movesFraming |=
        scene::frameExtremes(all, {}, 1).eye != scene::frameExtremes(seen, {}, 1).eye;
}

}  // namespace raypool::api
