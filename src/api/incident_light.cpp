#include "api/incident_light.hpp"

#include <algorithm>
#include <cmath>

#include "reference/lights.hpp"
#include "reference/surface.hpp"

namespace raypool::api {
namespace {

using reference::pi;
using reference::Point;
using reference::Ray;
using reference::RayKind;

constexpr uint32_t kMostMeteredBounces = 8;
constexpr uint32_t kMostClearLayers = 16;

// The chance that a ray goes through.
double clearnessAt(const reference::Geometry& geometry, const Point& point, RayKind kind) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    const bool mayScatter = kind == RayKind::Scattered;
    if (material.unlit || (material.transmission == 0 && material.diffuseTransmission == 0))
        return 0;
    const reference::MaterialInputs inputs = inputsAt(geometry, point);
    const double diffuse = mayScatter ? inputs.diffuseTransmission : 0;
    return (1 - inputs.metallic) *
           std::lerp(diffuse, reference::mean(inputs.baseColor), inputs.transmission);
}

// The balance heuristic (Veach 1997, chapter 9).
double balance(double pdfDrawn, double pdfOther) {
    return pdfDrawn / (pdfDrawn + pdfOther);
}

// Next-event estimation.
IncidentLight sampleDirectLight(reference::Stage& stage, const glm::dvec3& origin,
                                const glm::dvec3& normal) {
    IncidentLight direct;
    sampleLights(stage, origin, [&](const reference::LightSample& light) {
        const double cosine = glm::dot(normal, light.direction);
        if (!(cosine > 0)) return;
        constexpr double kShortOfEmitter = 0.999;
        const double reach = light.source ? kShortOfEmitter * glm::distance(*light.source, origin)
                                          : reference::kInfinity;
        if (firstOpaqueHit(stage, {origin, light.direction}, RayKind::Scattered, reach)) return;
        // The meter's own rays look only for surfaces and the environment.
        const double weight = light.lamp == nullptr ? 1 - balance(cosine / pi, *light.pdf) : 1;
        (light.isEnvironment() ? direct.environment : direct.own) +=
            weight * luminanceOf(light.irradiance) * cosine / pi;
    });
    return direct;
}

}  // namespace

double luminanceOf(const reference::Rgb& color) {
    return glm::dot(color, reference::Rgb(0.2126, 0.7152, 0.0722));
}

std::optional<Point> firstOpaqueHit(reference::Stage& stage, Ray ray, RayKind kind,
                                    double maxDistance) {
    for (uint32_t layers = 0;; ++layers) {
        const std::optional<Point> hit =
            stage.intersector.nearestPoint(ray, kind, stage.random, maxDistance);
        if (!hit || layers == kMostClearLayers ||
            stage.random.uniform() >= clearnessAt(stage.geometry, *hit, kind)) {
            return hit;
        }
        const glm::dvec3 beyond = hit->liftedToward(ray.direction);
        maxDistance -= glm::distance(beyond, ray.origin);
        if (maxDistance <= 0) return std::nullopt;
        ray.origin = beyond;
    }
}

void addIncidentLight(reference::Stage& stage, Point point, glm::dvec3 view, IncidentLight& sum) {
    const uint32_t bounces = std::clamp(stage.settings.bounces, 1u, kMostMeteredBounces);
    for (uint32_t bounce = 0; bounce < bounces; ++bounce) {
        const glm::dvec3 origin = point.liftedToward(view);
        const glm::dvec3 normal = point.side(view);
        const IncidentLight direct = sampleDirectLight(stage, origin, normal);
        sum.own += direct.own;
        sum.environment += direct.environment;
        if (bounce == 0) sum.sharp += direct.own;

        const double cosine = std::sqrt(1 - stage.random.uniform());
        const glm::dvec3 direction =
            reference::frameAbout(normal) * reference::onSphere(cosine, stage.random.uniform());
        const std::optional<Point> hit =
            firstOpaqueHit(stage, {origin, direction}, RayKind::Scattered);
        if (!hit) {
            sum.environment += balance(cosine / pi, stage.environment.pdf(direction)) *
                               luminanceOf(stage.environment.radiance(direction));
            return;
        }
        point = *hit;
        view = -direction;
        const scene::Material& material = stage.geometry.materialOf(point.triangle);
        const double pdfLight = material.emits() ? stage.emitters.pdf(point, origin) : 0;
        sum.own +=
            balance(cosine / pi, pdfLight) * luminanceOf(emissionAt(stage.geometry, point, view));
        // A path goes on with the chance of its albedo, so its weight stays 1.
        const double albedo = material.unlit ? 0 : luminanceOf(baseColorAt(stage.geometry, point));
        if (stage.random.uniform() >= albedo) return;
    }
}

}  // namespace raypool::api
