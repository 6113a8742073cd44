#include "reference/coincidence.hpp"

#include <gtest/gtest.h>

#include <glm/ext/matrix_transform.hpp>

#include "support/worlds.hpp"

namespace raypool::reference {
namespace {

const Camera kFromAbove{.eye = {2, 3, 4}};
const Camera kFromBelow{.eye = {2, -3, 4}};

scene::Mesh levelQuad(const glm::vec3& centre, float halfWidth) {
    return test::quad(centre, {halfWidth, 0, 0}, {0, 0, -halfWidth});
}

scene::World floorWith(const scene::Mesh& mesh,
                       const scene::Material& material = test::lambert({1, 0, 0})) {
    scene::World world;
    test::add(world, levelQuad({0, 0, 0}, 3), test::lambert({1, 1, 1}));
    test::add(world, mesh, material);
    return world;
}

TEST(CoincidentFaces, AreFoundInDecalsAndDoubledFacesAtAnyTilt) {
    for (const scene::Mesh& mesh : {levelQuad({1, 0, 1}, 0.1f), levelQuad({5.5, 0, 5.5}, 3),
                                    test::insideOut(levelQuad({0, 0, 0}, 3))}) {
        scene::World world = floorWith(mesh);
        EXPECT_TRUE(hasCoincidentFaces(world, kFromAbove));
        for (scene::Instance& instance : world.instances) {
            instance.worldFromObject = glm::rotate(glm::dmat4(1), 0.7, glm::dvec3(1, 2, 3));
        }
        EXPECT_TRUE(hasCoincidentFaces(world, kFromAbove));
    }
}

TEST(CoincidentFaces, AreNotThoseThatLieApartMeetOrCross) {
    EXPECT_FALSE(hasCoincidentFaces({}, kFromAbove));
    for (const scene::Mesh& mesh : {levelQuad({0, 0.0005, 0}, 1), levelQuad({6, 0, 0}, 3),
                                    test::sphere({0, 0.2, 0}, 1), levelQuad({0, 0, 0}, 0)}) {
        EXPECT_FALSE(hasCoincidentFaces(floorWith(mesh), kFromAbove));
    }
}

TEST(CoincidentFaces, DoNotCountIfTheyLookAlikeUnlessTheyEmit) {
    scene::World world = floorWith(test::insideOut(levelQuad({0, 0, 0}, 3)));
    world.instances[1].material = 0;
    EXPECT_FALSE(hasCoincidentFaces(world, kFromAbove));
    world.materials[0].emission = {1, 1, 1};
    EXPECT_TRUE(hasCoincidentFaces(world, kFromAbove));
    world.materials[0].emission = {0, 0, 0};
    world.meshes[1].edit().colors.assign(4, {1, 0, 0, 1});
    EXPECT_TRUE(hasCoincidentFaces(world, kFromAbove));
}

TEST(CoincidentFaces, DoNotCountWhereNoRayReaches) {
    const scene::Mesh crate = test::box({-1, 0, -1}, {1, 1, 1});
    scene::World world = floorWith(crate);
    test::add(world, test::box({-0.5, 1, -0.5}, {0.5, 2, 0.5}), test::lambert({0, 1, 0}));
    EXPECT_FALSE(hasCoincidentFaces(world, kFromAbove));
    EXPECT_TRUE(hasCoincidentFaces(world, kFromBelow));
    EXPECT_TRUE(hasCoincidentFaces(world, {.eye = {0, 0.5, 0.5}})) << "inside the crate";
    EXPECT_TRUE(
        hasCoincidentFaces(floorWith(crate, test::solidGlass({1, 1, 1}, 1.5f)), kFromAbove));
}

}  // namespace
}  // namespace raypool::reference
