#include <cmath>
#include <functional>
#include <glm/ext/matrix_transform.hpp>

#include "core/scratch.hpp"
#include "scene/extremes.hpp"
#include "scene/measure.hpp"
#include "scene/overrides.hpp"
#include "scene/validate.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

using scene::World;

// A glowing, textured, coloured ball: it uses every part of a world.
World richWorld() {
    World world;
    scene::Material material = emitter({1, 2, 3});
    material.name = "paint";
    material.alphaMode = scene::AlphaMode::Blend;
    material.doubleSided = false;
    material.emissionTexture = addTexture(world, randomBitmap(2, 2, 1));
    scene::Mesh ball = sphere({0, 0, 0}, 1);
    ball.name = "ball";
    ball.colors.assign(ball.positions.size(), glm::vec4(0.5f));
    add(world, ball, material);
    world.cameras.emplace_back();
    return world;
}

TEST(Validate, AcceptsWhatTheTypesAllow) {
    World world = richWorld();
    world.meshes[0].edit().normals[0] = {};
    world.instances.push_back({0, glm::scale(glm::dmat4(1), {0, -1, 1e9})});
    EXPECT_NO_THROW(scene::validate(world));
    EXPECT_NO_THROW(scene::validate({}));
}

TEST(Validate, NamesEachFault) {
    const std::pair<std::function<void(World&)>, std::string> faults[] = {
        {[](World& w) { w.meshes[0].edit().triangles[3].z = 9999; },
         "mesh 'ball' uses vertex 9999"},
        {[](World& w) { w.instances[0].material = 1; }, "uses material 1"},
        {[](World& w) { w.meshes[0].edit().positions[2].y = NAN; }, "not finite, at vertex 2"},
        {[](World& w) { w.meshes[0].edit().normals.pop_back(); }, "normals for its"},
        {[](World& w) { w.meshes[0].edit().normals[0] *= 2; }, "normal that is not of unit length"},
        {[](World& w) { w.meshes[0].edit().tangents[0].w = NAN; }, "tangent"},
        {[](World& w) { w.meshes[0].edit().uvs[1].resize(1); }, "1 UVs"},
        {[](World& w) { w.meshes[0].edit().colors[0].a = 2; }, "colour"},
        {[](World& w) { w.materials[0].roughness = -1; }, "material 'paint' has a roughness"},
        {[](World& w) { w.materials[0].emission.b = INFINITY; }, "emission"},
        {[](World& w) { w.materials[0].emissionTexture->bitmap = 1; }, "uses image 1"},
        {[](World& w) { w.materials[0].emissionTexture->uvSet = 2; }, "UV set 2"},
        {[](World& w) { w.bitmaps[0].edit().rgba.pop_back(); }, "15 bytes"},
        {[](World& w) { w.bitmaps[0].edit().width = 40000; }, "40000x2"},
        {[](World& w) { w.instances[0].mesh = 1; }, "instance 0 uses mesh 1"},
        {[](World& w) { w.instances[0].worldFromObject[1].x = NAN; }, "not finite"},
        {[](World& w) { w.instances[0].worldFromObject[1].w = 1; }, "not affine"},
        {[](World& w) { w.instances[0].worldFromObject[3].x = 2e9; }, "limit of a coordinate"},
        {[](World& w) { w.materials[0].ior = 0.5f; }, "index of refraction that is below 1"},
        {[](World& w) { w.materials[0].absorption.g = NAN; }, "absorption"},
        {[](World& w) { w.materials[0].sheenColor.r = 2; }, "sheen colour"},
        {[](World& w) { w.materials[0].filmThicknessTexture = scene::Texture{.bitmap = 5}; },
         "uses image 5"},
        {[](World& w) {
             w.lights = {{.intensity = {0, -1, 0}}};
         },
         "lamp 0 has an intensity"},
        {[](World& w) {
             w.lights = {{.direction = {0, 0, 0}}};
         },
         "direction"},
        {[](World& w) { w.lights = {{.range = 0.0f}}; }, "range"},
        {[](World& w) { w.lights = {{.innerConeRadians = 1}}; }, "cones"},
        {[](World& w) { w.cameras[0].up[1] = NAN; }, "camera 0"},
        {[](World& w) {
             w.meshes[0].edit().triangles.resize(1 << 14);
             w.instances.resize(1 << 14);
         },
         "has 268435456 triangles"},
    };
    for (const auto& [spoil, words] : faults) {
        World world = richWorld();
        spoil(world);
        EXPECT_THAT([&] { scene::validate(world); }, isRefused(ErrorCode::InvalidInput, words));
    }
}

TEST(Measure, BoundsHoldOnlyPlacedTriangles) {
    World world;
    const scene::Mesh triangle{.triangles = {{0, 1, 2}},
                               .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {50, 50, 50}}};
    add(world, triangle, {}, glm::rotate(glm::dmat4(1), glm::radians(45.0), {0, 0, 1}));
    world.meshes.emplace_back(box(glm::vec3(-9), glm::vec3(9)));
    const scene::Box bounds = scene::worldBox(world);
    EXPECT_DOUBLE_EQ(bounds.hi.y, std::sqrt(0.5));  // a turned box would reach twice as high
    EXPECT_EQ(bounds.extent().z, 0);
    EXPECT_EQ(scene::countTriangles(world), 1);
    EXPECT_TRUE(scene::worldBox({}).empty());
}

// Walking these 4 billion placed triangles would take minutes.
TEST(Measure, ManyInstancesAreMeasuredWithoutWalkingThem) {
    World world;
    scene::Mesh ring;
    for (uint32_t i = 0; i < 200000; ++i) {
        ring.positions.emplace_back(std::cos(i), std::sin(i), 0);
        ring.triangles.emplace_back(i, i / 2, i / 3);
    }
    add(world, ring, {});
    for (int i = 0; i < 20000; ++i) {
        const glm::dmat4 moved = glm::translate(glm::dmat4(1), {i % 100, i / 100, 0});
        world.instances.push_back({0, glm::rotate(moved, 1.0 * i, {0, 0, 1})});
    }
    scene::validate(world);
    const scene::Box bounds = scene::worldBox(world);
    EXPECT_LT(distance(bounds.lo, glm::dvec3(-1, -1, 0)), 1e-4);
    EXPECT_LT(distance(bounds.hi, glm::dvec3(100, 200, 0)), 1e-4);

    // With every corner tied, the answer may be a little high, but never low.
    for (scene::Instance& instance : world.instances) instance.worldFromObject[3] = {0, 0, 0, 1};
    const double radius =
        scene::Extremes(world).largest([](const glm::dvec3& p) { return length(p); });
    EXPECT_THAT(radius, testing::AllOf(testing::Ge(1), testing::Le(1.415)));
}

TEST(Measure, OnlyWhatCanShineIsALight) {
    World world;
    add(world, quad({}, {1, 0, 0}, {0, 1, 0}), emitter({0, 0, 1}));
    world.instances.push_back({0});
    world.instances.push_back({0, glm::scale(glm::dmat4(1), {0, 1, 1})});
    EXPECT_EQ(scene::countEmissiveTriangles(world), 4);
    world.materials[0].emissionTexture = addTexture(world, bitmap(1, 1, {{0, 0, 0, 65535}}, 2));
    EXPECT_EQ(scene::countEmissiveTriangles(world), 0);
}

TEST(Overrides, ClayIsPlainLambertOnTheSameShape) {
    World world = richWorld();
    scene::Rig rig;
    scene::makeClay(world, rig, 0.7f);
    scene::validate(world);
    const scene::Material& clay = world.materials[0];
    EXPECT_EQ(clay.baseColor, glm::vec4(0.7f, 0.7f, 0.7f, 1));
    EXPECT_EQ(clay.specular + clay.metallic, 0);
    EXPECT_EQ(clay.alphaMode, scene::AlphaMode::Opaque);
    EXPECT_TRUE(clay.doubleSided && !clay.emits());
    EXPECT_TRUE(world.bitmaps.empty() && world.meshes[0]->colors.empty());
    EXPECT_FALSE(world.meshes[0]->normals.empty());
}

TEST(Overrides, FlatShadingDropsOnlyNormalsAndTangents) {
    World world = richWorld();
    scene::makeFlatShaded(world);
    EXPECT_TRUE(world.meshes[0]->normals.empty() && world.meshes[0]->tangents.empty());
    EXPECT_FALSE(world.meshes[0]->uvs[0].empty() || world.meshes[0]->colors.empty());
}

}  // namespace
}  // namespace raypool::test
