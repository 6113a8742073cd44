#include "scene/staging.hpp"

#include <algorithm>
#include <array>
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

// Its columns are a whole width, a whole height, and the way that it faces.
glm::dmat3 sidesOf(const Light& light) {
    glm::dmat3 axes = axesFacing(fromVector3(light.target) - fromVector3(light.position));
    const glm::dvec3 up = fromVector3(light.up);
    const glm::dvec3 across = glm::cross(up, axes[2]);
    if (light.up != Light().up && glm::length(across) > 1e-9 * glm::length(up)) {
        axes[0] = glm::normalize(across);
        axes[1] = glm::cross(axes[2], axes[0]);
    }
    return {light.size.width * axes[0], light.size.height * axes[1], axes[2]};
}

void addPanel(World& world, const Light& light, uint32_t object) {
    static const Shared<Mesh> square = Mesh{
        .name = "area light",
        .triangles = {{0, 1, 2}, {0, 2, 3}},
        .positions = {{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}},
    };
    glm::dmat4 worldFromSquare(sidesOf(light));
    worldFromSquare[2] *= light.size.width;
    worldFromSquare[3] = glm::dvec4(fromVector3(light.position), 1.0);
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
                               .emission = light.intensity * glm::make_vec3(light.color.data()),
                               .doubleSided = false});
}

// `newFromOld` multiplies all lengths by `scale`. It is for the caller to place the cameras.
void moveWhole(World& world, const glm::dmat4& newFromOld, double scale) {
    for (glm::dmat4& body : world.bodies) body = newFromOld * body;
    for (Instance& instance : world.instances) {
        instance.worldFromObject = instance.body == kNoBody
                                       ? newFromOld * instance.worldFromObject
                                       : world.bodies[instance.body] * instance.bodyFromObject;
    }
    for (PunctualLight& lamp : world.lights) {
        lamp = movedLight(lamp, newFromOld);
        if (lamp.kind == LightKind::Point || lamp.kind == LightKind::Spot)
            lamp.intensity *= scale * scale;
        lamp.radius = static_cast<float>(lamp.radius * scale);
        lamp.halfWidth = glm::dmat3(newFromOld) * glm::dvec3(lamp.halfWidth);
        lamp.halfHeight = glm::dmat3(newFromOld) * glm::dvec3(lamp.halfHeight);
        if (lamp.range) lamp.range = static_cast<float>(*lamp.range * scale);
    }
    for (Material& material : world.materials) {
        material.absorption = min(glm::dvec3(material.absorption) / scale, limits::kAbsorption);
    }
    for (Camera& camera : world.cameras) {
        if (camera.orthographicHeight) *camera.orthographicHeight *= scale;
        if (camera.focusDistance) *camera.focusDistance *= scale;
        camera.nearPlane *= scale;
        if (camera.fStop) *camera.fStop /= scale;
    }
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
    moveWhole(world, fittedFromOriginal(fit), fit.scale);
    for (Camera& camera : world.cameras) {
        camera.eye = toVector3(fit.scale * (fromVector3(camera.eye) - fit.centre));
        camera.target = toVector3(fit.scale * (fromVector3(camera.target) - fit.centre));
    }
}

Light fitted(Light light, const Fit& fit) {
    if (fit == Fit{}) return light;
    light.position = toVector3(fit.scale * (fromVector3(light.position) - fit.centre));
    light.target = toVector3(fit.scale * (fromVector3(light.target) - fit.centre));
    if (light.type == LightType::Point || light.type == LightType::Spot)
        light.intensity = static_cast<float>(light.intensity * fit.scale * fit.scale);
    light.size = {light.size.width * fit.scale, light.size.height * fit.scale};
    light.radius *= fit.scale;
    if (light.range) light.range = static_cast<float>(*light.range * fit.scale);
    return light;
}

double metresIn(Units units) {
    return std::array{1.0, 0.01, 0.001, 0.0254}.at(static_cast<size_t>(units));
}

glm::dmat4 meantFromStored(UpAxis up, Units units) {
    const glm::dmat3 yFromZ({1, 0, 0}, {0, 0, -1}, {0, 1, 0});
    return {metresIn(units) * (up == UpAxis::Z ? yFromZ : glm::dmat3(1.0))};
}

void applyConventions(World& world, UpAxis up, Units units) {
    const glm::dmat4 newFromOld = meantFromStored(up, units);
    moveWhole(world, newFromOld, metresIn(units));
    for (Camera& camera : world.cameras) {
        camera.eye = toVector3(glm::dmat3(newFromOld) * fromVector3(camera.eye));
        camera.target = toVector3(glm::dmat3(newFromOld) * fromVector3(camera.target));
        camera.up =
            toVector3(glm::dmat3(meantFromStored(up, Units::Metres)) * fromVector3(camera.up));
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

void addSun(World& world, const Sun& sun, double angleDegrees) {
    world.lights.push_back({
        .kind = LightKind::Directional,
        .intensity = glm::vec3(sun.lux),
        .direction = -orbitAxes(sun.azimuthDegrees, sun.elevationDegrees).outward,
        .angleRadians = static_cast<float>(glm::radians(angleDegrees)),
    });
}

void sizeLights(World& world, double radius, double sunAngleDegrees) {
    for (PunctualLight& lamp : world.lights) {
        if (lamp.kind == LightKind::Directional) {
            lamp.angleRadians = static_cast<float>(glm::radians(sunAngleDegrees));
        } else {
            lamp.radius = static_cast<float>(radius);
        }
    }
}

void addAreaLight(World& world, const AreaLight& light, const glm::dvec3& target, uint32_t object) {
    addPanel(world,
             {.position = light.centre,
              .target = toVector3(target),
              .color = light.radiance,
              .size = light.size},
             object);
}

bool isPanel(const Light& light) {
    return light.type == LightType::Area && light.visible;
}

void addLight(World& world, const Light& light, uint32_t object) {
    if (isPanel(light)) return addPanel(world, light, object);
    PunctualLight& added = world.lights.emplace_back();
    added.intensity = light.intensity * glm::make_vec3(light.color.data());
    added.position = fromVector3(light.position);
    added.visible = light.visible;
    if (light.type != LightType::Point)
        added.direction = unitOrZero(fromVector3(light.target) - added.position);
    if (light.type == LightType::Area) {
        const glm::dmat3 sides = sidesOf(light);
        added.kind = LightKind::Area;
        added.halfWidth = 0.5 * sides[0];
        added.halfHeight = 0.5 * sides[1];
        return;
    }
    if (light.type == LightType::Sun) {
        added.kind = LightKind::Directional;
        added.angleRadians = static_cast<float>(glm::radians(light.angleDegrees));
        return;
    }
    added.range = light.range;
    added.radius = static_cast<float>(light.radius);
    if (light.type == LightType::Point) return;
    added.kind = LightKind::Spot;
    added.innerConeRadians = static_cast<float>(glm::radians(light.innerConeDegrees));
    added.outerConeRadians = static_cast<float>(glm::radians(light.outerConeDegrees));
}

}  // namespace raypool::scene
