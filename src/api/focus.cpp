#include "api/focus.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace raypool::api {
namespace {

double depthOfCentre(const SceneInfo& scene, const Camera& camera) {
    const auto point = [](const Vector3& v) { return glm::make_vec3(v.data()); };
    const glm::dvec3 centre = 0.5 * (point(scene.boundsMin) + point(scene.boundsMax));
    const glm::dvec3 eye = point(camera.eye);
    return glm::dot(centre - eye, glm::normalize(point(camera.target) - eye));
}

}  // namespace

void focusOnCentre(Camera& camera, Renderer& renderer, const SceneInfo& scene,
                   RenderSettings settings) {
    if (!camera.fStop || camera.focusDistance) return;
    settings.width = settings.height = 1;
    settings.aovs = {.depth = true};
    settings.noise.reset();
    renderer.restart(camera, settings);
    renderer.addSamples(1);
    const double seen = renderer.image().channels.at(0).values.at(0);
    const double depth = seen > 0 ? seen : depthOfCentre(scene, camera);
    if (depth > 0) camera.focusDistance = depth;
}

}  // namespace raypool::api
