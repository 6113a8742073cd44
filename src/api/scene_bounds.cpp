#include "api/scene_bounds.hpp"

#include <glm/geometric.hpp>

#include "api/checks.hpp"
#include "scene/orbit.hpp"
#include "scene/outline.hpp"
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
    scene::findOutlines(data.world,
                        options.clayAlbedo ? scene::Alpha::IsIgnored : scene::Alpha::Counts);
    const scene::Extremes seen(data.world);
    const scene::Fit fit = scene::findFit(seen, options.normalize);
    if (seen.isTrimmed() &&
        fit != scene::findFit(scene::Extremes(data.world, scene::Reach::OfAllCorners),
                              options.normalize)) {
        data.corrections.emplace_back(
            "the centre and size of a model with stray or invisible parts");
    }
    return fit;
}

void measureBounds(Scene::Data& data) {
    const scene::Extremes seen(data.world);
    const auto [lo, hi] = seen.box();
    data.info.boundsMin = scene::toVector3(lo);
    data.info.boundsMax = scene::toVector3(hi);

    // Release 0.1 kept the eye this share of its distance from the origin away from the model.
    constexpr double kFirstLeastDistance = 1e-6;
    data.framingMoved = glm::distance(lo, hi) < kFirstLeastDistance * glm::length(lo);
    if (!seen.isTrimmed()) return;
    const scene::Extremes all(data.world, scene::Reach::OfAllCorners);
    data.groundMoved = -all.largest([](const glm::dvec3& p) { return -p.y; }) != lo.y;
    data.framingMoved |=
        scene::frameExtremes(all, {}, 1).eye != scene::frameExtremes(seen, {}, 1).eye;
}

}  // namespace raypool::api
