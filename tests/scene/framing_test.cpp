#include <gtest/gtest.h>

#include <glm/ext/matrix_transform.hpp>

#include "scene/coverage.hpp"
#include "scene/measure.hpp"
#include "scene/orbit.hpp"
#include "scene/vectors.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

using scene::AlphaMode;

// The bounds of a unit cube and one more part.
scene::Box boxWithCube(const scene::Mesh& part, const scene::Material& material = {},
                       const glm::dmat4& worldFromPart = glm::dmat4(1)) {
    scene::World world;
    add(world, box(glm::vec3(0), glm::vec3(1)), {});
    add(world, part, material, worldFromPart);
    return scene::worldBox(world);
}

glm::dmat4 farAndScaled(const glm::dvec3& scale) {
    return glm::scale(glm::rotate(glm::translate(glm::dmat4(1), {300, 0, 0}), 1.0, {1, 2, 3}),
                      scale);
}

// 16 by 16 texels, of which only the 4 by 2 from (8, 2) are not clear.
scene::Bitmap patchBitmap(uint32_t alpha) {
    std::vector<glm::uvec4> texels(256, glm::uvec4(0));
    for (const int i : {40, 41, 42, 43, 56, 57, 58, 59}) texels[i].a = alpha;
    return bitmap(16, 16, texels);
}

TEST(Framing, WhatCannotBeSeenIsLeftOut) {
    const glm::vec3 far(700.1f, 300.7f, 100.3f);
    const glm::vec3 along(0.31f, 0.17f, 0.23f);
    const scene::Mesh cube = box(glm::vec3(2), glm::vec3(3));
    scene::Mesh faded = cube;
    faded.colors.assign(cube.positions.size(), {1, 1, 1, 0});
    for (const scene::Box& bounds : {
             boxWithCube({.triangles = {{0, 0, 1}}, .positions = {{0, 0, 0}, far}}),
             boxWithCube(
                 {.triangles = {{0, 1, 2}}, .positions = {far, far + along, far + 3.0f * along}}),
             boxWithCube(cube, {}, farAndScaled({0, 0, 0})),
             boxWithCube(cube, {}, farAndScaled({0, 5, 0})),
             boxWithCube(cube, {}, farAndScaled(glm::dvec3(1e-5))),
             boxWithCube(quad({}, {1, 0, 0}, {0, 1, 0}), {}, farAndScaled({0, 1, 1})),
             boxWithCube(cube, {.baseColor = {1, 1, 1, 0}, .alphaMode = AlphaMode::Blend}),
             boxWithCube(cube, {.baseColor = {1, 1, 1, 0.4f}, .alphaMode = AlphaMode::Mask}),
             boxWithCube(faded, {.alphaMode = AlphaMode::Blend}),
         }) {
        EXPECT_EQ(bounds.hi, glm::dvec3(1));
    }
}

TEST(Framing, SmallFaintOrFlatPartsAreKept) {
    const scene::Mesh cube = box(glm::vec3(2), glm::vec3(3));
    for (const scene::Box& bounds : {
             boxWithCube(cube, {}, farAndScaled(glm::dvec3(0.01))),
             boxWithCube(cube, {}, farAndScaled({0, 1, 1})),
             boxWithCube(quad({0, 0, 0}, {90, 0, 0}, {0, 0.001f, 0})),
             boxWithCube(cube, {.baseColor = {1, 1, 1, 0.05f}, .alphaMode = AlphaMode::Blend}),
             boxWithCube(cube, {.baseColor = {1, 1, 1, 0}}),
             boxWithCube(
                 cube, {.baseColor = {1, 1, 1, 0}, .alphaMode = AlphaMode::Mask, .alphaCutoff = 0}),
         }) {
        EXPECT_GE(bounds.hi.x, 3);
    }
}

TEST(Framing, ACardIsCutDownToWhatShows) {
    for (const AlphaMode mode : {AlphaMode::Mask, AlphaMode::Blend}) {
        scene::World world;
        scene::Material card{.alphaMode = mode,
                             .baseColorTexture = addTexture(world, patchBitmap(200))};
        add(world, quad({8, -8, 0}, {8, 0, 0}, {0, 8, 0}), card);  // a metre for each texel
        const scene::Box bounds = scene::worldBox(world);
        // Filtering spreads a texel by half of one, and the cutting may add less than that.
        EXPECT_NEAR(bounds.lo.x, 7.25, 0.25);
        EXPECT_NEAR(bounds.hi.x, 12.75, 0.25);
        EXPECT_NEAR(bounds.lo.y, -4.75, 0.25);
        EXPECT_NEAR(bounds.hi.y, -1.25, 0.25);

        world.materials[0].alphaMode = AlphaMode::Opaque;
        EXPECT_EQ(scene::worldBox(world).hi.x, 16);
        world.materials[0].alphaMode = mode;
        world.bitmaps[0] = patchBitmap(0);
        EXPECT_EQ(scene::worldBox(world).hi.x, 16) << "with nothing to see, all is framed";
    }
}

TEST(Framing, CoverageFollowsTheWrapMode) {
    const scene::CoverageMap map(patchBitmap(200), 0.5f);
    const auto shows = [&](scene::Wrap wrap, double from, double to) {
        return map.within({.wrapU = wrap, .nearest = true}, {from / 16, 0.15}, {to / 16, 0.15}) !=
               scene::CoverageMap::Covered::None;
    };
    using enum scene::Wrap;
    EXPECT_TRUE(shows(Repeat, 25, 25) && shows(Repeat, -7, -7) && shows(Repeat, 13, 25) &&
                shows(Repeat, 0, 1e30));
    EXPECT_FALSE(shows(Repeat, 13, 23) || shows(Clamp, 13, 99));
    EXPECT_TRUE(shows(Mirror, 22, 22) && shows(Mirror, 13, 21) && shows(Mirror, -10, -10) &&
                shows(Mirror, 25, 41));
    EXPECT_FALSE(shows(Mirror, 25, 39) || shows(Mirror, 13, 19));
}

TEST(Framing, KeepsItsDetailAtSurveyCoordinates) {
    const glm::dvec3 offset(500000.013, 5400000.027, -5400000.041);
    scene::World world;
    add(world, box(glm::vec3(0), glm::vec3(0.125f)), {});
    const Camera home = scene::frameOrbit(world, {}, 1);
    world.instances[0].worldFromObject = glm::translate(glm::dmat4(1), offset);
    EXPECT_EQ(scene::worldBox(world).lo, offset);
    const Camera far = scene::frameOrbit(world, {}, 1);
    EXPECT_LT(distance(scene::fromVector3(far.eye) - offset, scene::fromVector3(home.eye)), 1e-8);
}

}  // namespace
}  // namespace raypool::test
