#include "reference/lights.hpp"

#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

// A scene with more punctual lights has an evenly spaced few stand for all.
constexpr size_t kMostPunctualLightsAtOnce = 8;

LightSample sampleEnvironment(Stage& stage) {
    const glm::dvec3 direction = stage.environment.sample(stage.random);
    const double pdf = stage.environment.pdf(direction);
    return {direction, pdf > 0 ? stage.environment.radiance(direction) / pdf : Rgb(0), pdf};
}

LightSample sampleEmitters(Stage& stage, const glm::dvec3& position) {
    const Point point = stage.emitters.sample(stage.random);
    const glm::dvec3 view = glm::normalize(position - point.position());
    const Rgb radiance =
        coverageAt(stage.geometry, point) * emissionAt(stage.geometry, point, view);
    const double pdf = stage.emitters.pdf(point, position);
    return {-view, pdf > 0 ? radiance / pdf : Rgb(0), pdf, point.position(), point};
}

LightSample lightOfPunctual(const scene::PunctualLight& lamp, const glm::dvec3& anchor,
                            const glm::dvec3& position) {
    const glm::dvec3 axis = glm::normalize(glm::dvec3(lamp.direction));
    if (lamp.kind == scene::LightKind::Directional) return {-axis, lamp.intensity};

    const glm::dvec3 source = lamp.position - anchor;
    const double distance = glm::distance(source, position);
    if (distance == 0) return {axis, Rgb(0)};
    const glm::dvec3 direction = (source - position) / distance;
    double falloff = 1 / square(distance);
    if (lamp.range) falloff *= std::max(1 - std::pow(distance / *lamp.range, 4), 0.0);
    if (lamp.kind == scene::LightKind::Spot) {
        const double outer = std::cos(double{lamp.outerConeRadians});
        const double span = std::max(std::cos(double{lamp.innerConeRadians}) - outer, 0.001);
        falloff *= square(std::clamp((-glm::dot(direction, axis) - outer) / span, 0.0, 1.0));
    }
    return {direction, falloff * Rgb(lamp.intensity), std::nullopt, source};
}

}  // namespace

void sampleLights(Stage& stage, const glm::dvec3& position,
                  const std::function<void(const LightSample&)>& visit) {
    const auto offer = [&](const LightSample& light) {
        if (light.irradiance != Rgb(0)) visit(light);
    };
    if (!stage.environment.isBlack()) offer(sampleEnvironment(stage));
    if (!stage.emitters.empty()) offer(sampleEmitters(stage, position));

    const std::vector<scene::PunctualLight>& lamps = stage.geometry.world.lights;
    if (lamps.empty()) return;
    const size_t stride =
        (lamps.size() + kMostPunctualLightsAtOnce - 1) / kMostPunctualLightsAtOnce;
    for (size_t i = stage.random.bits() % stride; i < lamps.size(); i += stride) {
        LightSample light = lightOfPunctual(lamps[i], stage.geometry.anchor, position);
        light.irradiance *= static_cast<double>(stride);
        offer(light);
    }
}

}  // namespace raypool::reference
