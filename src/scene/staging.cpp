#include "scene/staging.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/limits.hpp"
#include "scene/orbit.hpp"
#include "scene/vectors.hpp"

namespace raypool::scene {
namespace {

// Its columns are a level axis, the other axis across `facing`, and `facing`.
glm::dmat3 axesFacing(const glm::dvec3& facing) {
    if (facing == glm::dvec3(0.0)) return axesFacing({0, -1, 0});
    const double level = std::hypot(facing.x, facing.z);
    const OrbitAxes axes = orbitAxes(level > 0 ? glm::degrees(std::atan2(facing.x, facing.z)) : 0,
                                     glm::degrees(std::atan2(facing.y, level)));
    return {axes.right, axes.up, axes.outward};
}

}  // namespace

Fit findFit(const Extremes& extremes, Normalize shape) {
    const auto [lo, hi] = extremes.box();
    const glm::dvec3 centre = 0.5 * (lo + hi);
    double size = 0;
    if (shape == Normalize::Cube) size = std::max({hi.x - lo.x, hi.y - lo.y, hi.z - lo.z});
    if (shape == Normalize::Sphere) {
        size = extremes.largest([&](const glm::dvec3& p) { return glm::distance(p, centre); });
    }
    return {centre, size > 0 ? 1 / size : 1};
}

glm::dmat4 fittedFromOriginal(const Fit& fit) {
    return translate(glm::scale(glm::dmat4(1.0), glm::dvec3(fit.scale)), -fit.centre);
}

void applyFit(World& world, const Fit& fit) {
    const double scale = fit.scale;
    const glm::dmat4 newFromOld = fittedFromOriginal(fit);
    for (glm::dmat4& body : world.bodies) body = newFromOld * body;
    for (Instance& instance : world.instances) {
        instance.worldFromObject = instance.body == kNoBody
                                       ? newFromOld * instance.worldFromObject
                                       : world.bodies[instance.body] * instance.bodyFromObject;
    }
    for (PunctualLight& lamp : world.lights) {
        lamp = movedLight(lamp, newFromOld);
        if (lamp.kind != LightKind::Directional) lamp.intensity *= scale * scale;
        if (lamp.range) lamp.range = static_cast<float>(*lamp.range * scale);
    }
    for (Material& material : world.materials) {
        material.absorption = min(glm::dvec3(material.absorption) / scale, limits::kAbsorption);
    }
    for (Camera& camera : world.cameras) {
        camera.eye = toVector3(scale * (fromVector3(camera.eye) - fit.centre));
        camera.target = toVector3(scale * (fromVector3(camera.target) - fit.centre));
        if (camera.orthographicHeight) *camera.orthographicHeight *= scale;
        if (camera.focusDistance) *camera.focusDistance *= scale;
        if (camera.fStop) *camera.fStop /= scale;
    }
}

glm::dmat4 spinAbout(const glm::dvec3& centre, double degrees) {
    if (degrees == 0) return glm::dmat4(1.0);
    const glm::dmat4 turned =
        rotate(translate(glm::dmat4(1.0), centre), glm::radians(degrees), glm::dvec3(0, 1, 0));
    return translate(turned, -centre);
}

PunctualLight movedLight(PunctualLight light, const glm::dmat4& newFromOld) {
    if (newFromOld == glm::dmat4(1.0)) return light;
    light.position = newFromOld * glm::dvec4(light.position, 1.0);
    const glm::vec3 direction = unitOrZero(newFromOld * glm::dvec4(light.direction, 0.0));
    if (direction != glm::vec3(0.0f)) light.direction = direction;
    return light;
}

void addSun(World& world, const Sun& sun) {
    world.lights.push_back({
        .kind = LightKind::Directional,
        .intensity = glm::vec3(sun.lux),
        .direction = -orbitAxes(sun.azimuthDegrees, sun.elevationDegrees).outward,
    });
}

void addAreaLight(World& world, const AreaLight& light, const glm::dvec3& target, uint32_t object) {
    static const Shared<Mesh> square = Mesh{
        .name = "area light",
        .triangles = {{0, 1, 2}, {0, 2, 3}},
        .positions = {{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}},
    };
    const glm::dvec3 position = fromVector3(light.centre);
    glm::dmat4 worldFromSquare(light.size * axesFacing(target - position));
    worldFromSquare[3] = glm::dvec4(position, 1.0);
    world.instances.push_back({.mesh = static_cast<uint32_t>(world.meshes.size()),
                               .worldFromObject = worldFromSquare,
                               .object = object,
                               .isProp = true,
                               .material = static_cast<uint32_t>(world.materials.size()),
                               .body = static_cast<uint32_t>(world.bodies.size())});
    world.meshes.push_back(square);
    world.bodies.push_back(worldFromSquare);
    // Single-sided, so that it hides nothing from a camera behind it.
    world.materials.push_back({.name = "area light",
                               .baseColor = {0, 0, 0, 1},
                               .specular = 0,
                               .emission = glm::make_vec3(light.radiance.data()),
                               .doubleSided = false});
}

void addLight(World& world, const Light& light, uint32_t object) {
    const glm::vec3 power = light.intensity * glm::make_vec3(light.color.data());
    const glm::dvec3 target = fromVector3(light.target);
    if (light.type == LightType::Area) {
        addAreaLight(world, {light.position, light.size, {power.r, power.g, power.b}}, target,
                     object);
        return;
    }
    PunctualLight& added = world.lights.emplace_back();
    added.intensity = power;
    added.position = fromVector3(light.position);
    if (light.type != LightType::Point) added.direction = unitOrZero(target - added.position);
    if (light.type == LightType::Sun) {
        added.kind = LightKind::Directional;
        return;
    }
    added.range = light.range;
    if (light.type == LightType::Point) return;
    added.kind = LightKind::Spot;
    added.innerConeRadians = static_cast<float>(glm::radians(light.innerConeDegrees));
    added.outerConeRadians = static_cast<float>(glm::radians(light.outerConeDegrees));
}

}  // namespace raypool::scene
