#include "reference/lights.hpp"

#include "reference/sized_light.hpp"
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
    const double falloff =
        1 / square(distance) * rangeFalloff(lamp, distance) * coneFalloff(lamp, direction);
    return {direction, falloff * Rgb(lamp.intensity), std::nullopt, source};
}

LightSample sampleSized(Stage& stage, const scene::PunctualLight& lamp,
                        const glm::dvec3& position) {
    const SizedLight shape(lamp, stage.geometry.anchor, position);
    const glm::dvec3 direction = shape.sample(stage.random);
    const std::optional<double> distance = shape.distanceAlong(direction);
    if (!distance) return {direction, Rgb(0)};
    const double pdf = shape.pdf(direction);
    LightSample light{direction, shape.window() * shape.radiance(direction) / pdf, pdf};
    if (*distance < kInfinity) light.source = position + *distance * direction;
    return light;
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
        LightSample light = lamps[i].hasSize()
                                ? sampleSized(stage, lamps[i], position)
                                : lightOfPunctual(lamps[i], stage.geometry.anchor, position);
        light.lamp = &lamps[i];
        light.irradiance *= static_cast<double>(stride);
        offer(light);
    }
}

}  // namespace raypool::reference
