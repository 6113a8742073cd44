#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "scene/measure.hpp"
#include "scene/orbit.hpp"
#include "scene/placed.hpp"
#include "scene/staging.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

glm::dvec3 viewOf(const Camera& camera) {
    return glm::make_vec3(camera.target.data()) - glm::make_vec3(camera.eye.data());
}

// How far towards the picture's edge, which is at 1, the world reaches; by docs/light.md.
double reach(const scene::World& world, const Camera& camera, double aspectRatio) {
    const glm::dvec3 forward = glm::normalize(viewOf(camera));
    const glm::dvec3 right = glm::normalize(glm::cross(forward, glm::make_vec3(camera.up.data())));
    const glm::dvec3 up = glm::cross(right, forward);
    double farthest = 0;
    scene::forEachPlacedCorner(world, [&](const glm::dvec3& corner) {
        const glm::dvec3 p = corner - glm::make_vec3(camera.eye.data());
        const double halfHeight = dot(p, forward) * std::tan(glm::radians(camera.fovDegrees) / 2);
        EXPECT_GT(halfHeight, 0) << "behind the eye";
        farthest = std::max({farthest, std::abs(dot(p, up)) / halfHeight,
                             std::abs(dot(p, right)) / (halfHeight * aspectRatio)});
    });
    return farthest;
}

void expectFramedAllAround(const scene::World& world, double elevation, double aspectRatio) {
    SCOPED_TRACE(testing::Message() << "elevation " << elevation << ", aspect " << aspectRatio);
    const double distance = length(viewOf(scene::frameOrbit(world, {0, elevation}, aspectRatio)));
    double farthest = 0;
    for (int azimuth = 0; azimuth < 360; azimuth += 5) {
        const Camera camera = scene::frameOrbit(world, {1.0 * azimuth, elevation}, aspectRatio);
        EXPECT_NEAR(length(viewOf(camera)), distance, 1e-9 * distance);
        farthest = std::max(farthest, reach(world, camera, aspectRatio));
    }
    EXPECT_LT(farthest, 1);
    // A plate seen edge-on cannot fill a wide picture, since the eye stays outside its sweep.
    const double radius = 0.5 * length(scene::worldBox(world).extent());
    const bool edgeOn = elevation == 0 && scene::worldBox(world).extent().y == 0;
    EXPECT_TRUE(farthest > 0.85 || (edgeOn && distance < 1.11 * radius)) << farthest;
}

TEST(Orbit, NeverCropsAndFillsThePicture) {
    for (const scene::Mesh& shape :
         {box({0, 0, 0}, {1, 1, 1}), box({5, 0, 0}, {25, 0, 3}), box({0, 0, 0}, {1, 4, 1}),
          sphere({0, 0, 0}, 1e-12f), sphere({0, 1e8, 0}, 8e8f), sphere({1e4, 0, 0}, 1)}) {
        scene::World world;
        add(world, shape, {});
        for (const double elevation : {-90.0, -35.0, 0.0, 20.0, 90.0}) {
            for (const double aspect : {0.01, 1.0, 16.0 / 9, 100.0}) {
                expectFramedAllAround(world, elevation, aspect);
            }
        }
    }
}

TEST(Orbit, AnglesAndDistanceAreAsDocumented) {
    const auto eyeAt = [](double azimuth, double elevation) {
        return -viewOf(scene::frameOrbit({}, {azimuth, elevation, 2.0}, 1));
    };
    EXPECT_NEAR(eyeAt(0, 0).z, 2, 1e-12);
    EXPECT_NEAR(eyeAt(90, 0).x, 2, 1e-12);
    EXPECT_NEAR(eyeAt(0, 90).y, 2, 1e-12);
}

TEST(Orbit, NothingOrAPointStillGetsAView) {
    scene::World world;
    EXPECT_NEAR(length(viewOf(scene::frameOrbit(world, {}, 1))), 1, 1e-12);
    add(world, box(glm::vec3(1e9), glm::vec3(1e9)), {});
    EXPECT_GT(length(viewOf(scene::frameOrbit(world, {}, 1))),
              1e-3);  // far above a double's step there
}

TEST(Staging, NormalizingKeepsThePicture) {
    scene::World world;
    add(world, box({1, 0, 0}, {5, 4, 2}), {.absorption = {1, 1, 1}});
    world.lights = {{.position = {3, 10, 1}, .range = 20.0f},
                    {.kind = scene::LightKind::Directional}};
    world.cameras = {{.eye = {3, 2, 9}, .orthographicHeight = 8, .fStop = 2, .focusDistance = 4}};
    EXPECT_DOUBLE_EQ(scene::findFit(scene::Extremes(world), Normalize::Sphere).scale, 1.0 / 3);

    scene::applyFit(world, scene::findFit(scene::Extremes(world), Normalize::Cube));
    EXPECT_EQ(glm::vec3(scene::worldBox(world).lo), glm::vec3(-0.5, -0.5, -0.25));
    EXPECT_EQ(world.lights[0].position, glm::dvec3(0, 2, 0));
    EXPECT_EQ(world.lights[0].intensity.r / (2 * 2), 1.0f / (8 * 8));
    EXPECT_EQ(world.lights[0].range, 5.0f);
    EXPECT_EQ(world.lights[1].intensity.r, 1);
    EXPECT_EQ(world.materials[0].absorption.r, 4);
    const Camera& camera = world.cameras[0];
    EXPECT_EQ(camera.eye, (Vector3{0, 0, 2}));
    EXPECT_TRUE(camera.orthographicHeight == 2 && camera.fStop == 8 && camera.focusDistance == 1);
}

TEST(Staging, SpinTurnsTheModelAndItsLamps) {
    const glm::dmat4 turn = scene::spinAbout({3, 2, 1}, 90);
    scene::World world;
    add(world, box({1, 0, 0}, {5, 4, 2}), {}, turn);
    EXPECT_EQ(glm::vec3(scene::worldBox(world).hi), glm::vec3(4, 4, 3));
    const scene::PunctualLight light = scene::movedLight({.position = {3, 0, 2}}, turn);
    EXPECT_LT(distance(light.position, glm::dvec3(4, 0, 1)), 1e-12);
    EXPECT_LT(distance(light.direction, glm::vec3(-1, 0, 0)), 1e-6);
}

TEST(Staging, AddedLightsFaceTheSceneAndAreNotFramed) {
    scene::World world;
    add(world, box({-1, -1, -1}, {1, 1, 1}), {});
    const Camera before = scene::frameOrbit(world, {}, 1);
    scene::addSun(world, {90, 0, 5});
    EXPECT_LT(distance(world.lights.at(0).direction, glm::vec3(-1, 0, 0)), 1e-6);

    const std::vector<AreaLight> lights{{{0, 9, 0}, 2}, {{3, -4, 12}, 2}};
    for (uint32_t i = 0; i < lights.size(); ++i) {
        scene::addAreaLight(world, lights[i], {0, 0, 0}, i + 1);
        const glm::dvec3 facing = -normalize(glm::make_vec3(lights[i].centre.data()));
        EXPECT_EQ(world.instances.at(i + 1).object, i + 1);
        scene::forEachPlacedTriangle(world, world.instances[i + 1], [&](const scene::Corners& p) {
            EXPECT_LT(distance(cross(p[1] - p[0], p[2] - p[0]), 4.0 * facing), 1e-12);
        });
    }
    EXPECT_EQ(scene::countEmissiveTriangles(world), 4u);
    EXPECT_EQ(scene::frameOrbit(world, {}, 1).eye, before.eye);
}

}  // namespace
}  // namespace raypool::test
