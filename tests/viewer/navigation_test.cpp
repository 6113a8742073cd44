#include "apps/viewer/navigation.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

#include "api/checks.hpp"
#include "apps/viewer/projection.hpp"
#include "apps/viewer/resolution.hpp"

namespace raypool::viewer {
namespace {

constexpr double kRounding = 1e-12;
const Camera kFromFront{.eye = {1, 2, 7}, .target = {1, 2, 3}};
const Camera kAskew{.eye = {3, 5, -2}, .target = {-1, 0.5, 1}, .up = {0.2, 1, 0.1}};

glm::dvec3 point(const Vector3& v) {
    return glm::make_vec3(v.data());
}

void expectAt(const Vector3& seen, const glm::dvec3& wanted) {
    EXPECT_LT(glm::distance(point(seen), wanted), kRounding * (1 + glm::length(wanted)))
        << seen[0] << ", " << seen[1] << ", " << seen[2];
}

// Where a camera shows `p`, in heights of its picture.
glm::dvec2 project(const Camera& camera, const glm::dvec3& p) {
    const glm::dvec3 forward = glm::normalize(point(camera.target) - point(camera.eye));
    const glm::dvec3 right = glm::normalize(glm::cross(forward, point(camera.up)));
    const glm::dvec3 d = p - point(camera.eye);
    const double height = camera.orthographicHeight.value_or(
        2 * glm::dot(d, forward) * std::tan(glm::radians(camera.fovDegrees) / 2));
    return glm::dvec2(glm::dot(d, right), glm::dot(d, glm::cross(right, forward))) / height;
}

TEST(Navigation, AnOrbitTurnsTheSceneWithTheDrag) {
    expectAt(orbited(kFromFront, {0.5, 0}).eye, {-3, 2, 3});
    expectAt(orbited(kFromFront, {0, -0.25}).eye, {1, 2 + std::sqrt(8.0), 3 + std::sqrt(8.0)});
    EXPECT_EQ(orbited(kAskew, {0.3, 0.1}).target, kAskew.target);
    expectAt(orbited(orbited(kAskew, {0.3, 0.1}), {-0.3, -0.1}).eye, point(kAskew.eye));
}

TEST(Navigation, AnOrbitKeepsAnAxisThatWasGivenAsUp) {
    const Camera zUp{.eye = {0, -4, 1}, .target = {0, 0, 0}, .up = {0, 0, 1}};
    expectAt(orbited(zUp, {0.5, 0}).eye, {-4, 0, 1});
}

TEST(Navigation, NoOrbitPassesAPoleOrSticksAtOne) {
    const Camera fromAbove{.eye = {0, 4, 0}, .target = {0, 0, 0}, .up = {-0.6, 0, -0.8}};
    for (const Camera& start : {kFromFront, kAskew, fromAbove}) {
        for (const double drag : {-9.0, -0.5, 0.0, 0.5, 9.0}) {
            const Camera turned = orbited(start, {0, drag});
            EXPECT_NO_THROW(api::checkCamera(turned));
            EXPECT_NEAR(pivotDistance(turned), pivotDistance(start), kRounding);
        }
    }
    expectAt(orbited(fromAbove, {0, 0.5}).eye, {2.4, 0, 3.2});
}

TEST(Navigation, ThePivotFollowsAPanExactly) {
    const glm::dvec2 drag(0.3, -0.2);
    EXPECT_LT(glm::distance(project(panned(kAskew, drag), point(kAskew.target)), drag), kRounding);
}

TEST(Navigation, ZoomingIsReversibleAndNeverReachesThePivot) {
    const Extent extent{.radius = 5};
    EXPECT_LT(pivotDistance(zoomed(kAskew, 1, extent)), pivotDistance(kAskew));
    expectAt(zoomed(zoomed(kAskew, 3, extent), -3, extent).eye, point(kAskew.eye));
    EXPECT_NEAR(pivotDistance(zoomed(kAskew, 1e6, extent)), 5e-4, kRounding);
    EXPECT_NEAR(pivotDistance(zoomed(kAskew, -1e6, extent)), 5e3, 5e3 * kRounding);
}

TEST(Navigation, FlightFollowsTheScenesSize) {
    for (const double radius : {0.001, 1000.0}) {
        const Camera moved = flown(kFromFront, {2, 4, 6}, {.radius = radius});
        expectAt(moved.eye, point(kFromFront.eye) + radius * glm::dvec3(1, 2, -3));
        expectAt(moved.target, point(kFromFront.target) + radius * glm::dvec3(1, 2, -3));
    }
}

TEST(Navigation, ARayThroughAPlaceIsSeenAtThatPlace) {
    Camera parallel = kAskew;
    parallel.orthographicHeight = 3;
    const glm::dvec2 place(-0.7, 0.4);
    for (const Camera& camera : {kAskew, parallel}) {
        for (const double depth : {0.5, 40.0}) {
            const Sightline sight = Projection(camera).through(place);
            const glm::dvec3 p = sight.origin + depth * sight.direction;
            EXPECT_LT(glm::distance(Projection(camera).placeOf(p).value(), place), kRounding);
            EXPECT_LT(glm::distance(project(camera, p), place), kRounding);
        }
    }
}

TEST(Navigation, AimingKeepsTheEyeEvenStraightDown) {
    for (const glm::dvec3& p : {glm::dvec3(2, 1, 0), glm::dvec3(1, -5, 7)}) {
        Camera focused = kFromFront;
        focused.focusDistance = 99;
        const Camera aimed = aimedAt(focused, p);
        EXPECT_EQ(aimed.eye, kFromFront.eye);
        expectAt(aimed.target, p);
        EXPECT_FALSE(aimed.focusDistance);
        EXPECT_NO_THROW(api::checkCamera(aimed));
    }
}

TEST(Navigation, TakingAFilesCameraInHandKeepsWhatItShowsAtThePivot) {
    Camera parallel = kAskew;
    parallel.orthographicHeight = 3;
    const Camera pivoted = pivotedWithin(parallel, {.centre = {-9, -8, 7}, .radius = 2});
    EXPECT_GT(pivotDistance(pivoted), 2 * pivotDistance(parallel));
    const glm::dvec3 corner = point(panned(pivoted, {0.5, 0.5}).target);
    EXPECT_FALSE(inPerspective(pivoted).orthographicHeight);
    EXPECT_LT(glm::distance(project(inPerspective(pivoted), corner), project(parallel, corner)),
              kRounding);
}

TEST(Navigation, AnOrthographicCameraStaysSo) {
    const Camera parallel = inParallel(kAskew);
    expectAt(inPerspective(parallel).eye, point(kAskew.eye));
    const Extent extent{.radius = 5};
    for (const Camera& moved : {orbited(parallel, {0.2, 0.1}), panned(parallel, {1, 1}),
                                flown(parallel, {1, 1, 1}, extent), aimedAt(parallel, {1, 2, 3}),
                                lookingFrom(parallel, {0, 1, 0})}) {
        EXPECT_EQ(moved.orthographicHeight, parallel.orthographicHeight);
        EXPECT_NO_THROW(api::checkCamera(moved));
    }
    const Camera nearer = zoomed(parallel, 2, extent);
    EXPECT_EQ(nearer.eye, parallel.eye);
    EXPECT_LT(nearer.orthographicHeight.value(), parallel.orthographicHeight.value());
}

TEST(Resolution, SettlesOnTheFinestLevelThatFitsAndStaysThere) {
    constexpr double kBudget = 0.016;
    for (const double fullSeconds : {0.001, 0.02, 0.3, 20.0}) {
        SCOPED_TRACE(fullSeconds);
        Resolution resolution(kBudget);
        const auto seconds = [&] { return fullSeconds * std::exp2(-1.0 * resolution.level()); };
        resolution.report(seconds());
        const uint32_t level = resolution.level();
        EXPECT_LE(seconds(), kBudget);
        EXPECT_TRUE(level == 0 || seconds() > 0.4 * kBudget);
        for (const double noise : {0.95, 1.05, 1.0}) resolution.report(noise * seconds());
        EXPECT_EQ(resolution.level(), level);
    }
    EXPECT_EQ(Resolution::sizeAt(0, {1921, 7}), glm::uvec2(1921, 7));
    EXPECT_EQ(Resolution::sizeAt(Resolution::kCoarsest, {1920, 7}), glm::uvec2(30, 1));
}

}  // namespace
}  // namespace raypool::viewer
