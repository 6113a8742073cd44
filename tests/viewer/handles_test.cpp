#include "apps/viewer/handles.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "apps/viewer/lights.hpp"
#include "apps/viewer/outline.hpp"

namespace raypool::viewer {
namespace {

using Grip = Handle::Kind;

constexpr glm::dvec3 kPivot(0.5, 1, -0.25);
const Camera kOblique{.eye = {3, 4, 5}};

Gizmo gizmoFor(Tool tool, const Camera& camera) {
    return {tool, Projection(camera), kPivot, glm::dmat3(1.0), 0.2};
}

// Drags a handle from where the pivot plus `from` is seen to where the pivot plus `to` is. Returns
// where that takes the pivot plus `offset`, from the pivot.
glm::dvec3 dragged(const Gizmo& gizmo, const Handle& handle, const glm::dvec3& from,
                   const glm::dvec3& to, const glm::dvec3& offset, bool snaps = false) {
    const auto at = [&](const glm::dvec3& p) { return gizmo.view.placeOf(kPivot + p).value(); };
    const glm::dmat4 motion = gizmo.motion(handle, at(from), at(to), snaps).value();
    return glm::dvec3(motion * glm::dvec4(kPivot + offset, 1)) - kPivot;
}

MATCHER_P3(isAt, x, y, z, "") {
    *result_listener << arg[0] << ", " << arg[1] << ", " << arg[2];
    return glm::distance(glm::dvec3(arg[0], arg[1], arg[2]), glm::dvec3(x, y, z)) < 1e-9;
}

TEST(Handles, WhatIsHeldStaysUnderThePointer) {
    Camera parallel = kOblique;
    parallel.orthographicHeight = 6;
    for (const Camera& camera : {kOblique, parallel}) {
        const Gizmo move = gizmoFor(Tool::Move, camera);
        EXPECT_THAT(dragged(move, {Grip::Axis, 0}, {1, 0, 0}, {1.73, 0, 0}, {}), isAt(0.73, 0, 0));
        EXPECT_THAT(dragged(move, {Grip::Plane, 1}, {1, 0, 1}, {-1, 0, 2}, {}), isAt(-2, 0, 1));
        EXPECT_THAT(dragged(gizmoFor(Tool::Turn, camera), {Grip::Ring, 1}, {1, 0, 0}, {0, 0, -3},
                            {1, 5, 0}),
                    isAt(0, 5, -1));
        EXPECT_THAT(dragged(gizmoFor(Tool::Scale, camera), {Grip::Axis, 2}, {0, 0, 1}, {0, 0, 2},
                            {1, 1, 1}),
                    isAt(1, 1, 2));
    }
}

TEST(Handles, SnapToRoundStepsAndNeverScaleToNothing) {
    EXPECT_THAT(
        dragged(gizmoFor(Tool::Move, kOblique), {Grip::Axis, 0}, {1, 0, 0}, {1.73, 0, 0}, {}, true),
        isAt(0.7, 0, 0));
    EXPECT_THAT(dragged(gizmoFor(Tool::Turn, kOblique), {Grip::Ring, 2}, {1, 0, 0}, {0.1, 1, 0},
                        {1, 0, 0}, true),
                isAt(0, 1, 0));
    EXPECT_THAT(
        dragged(gizmoFor(Tool::Scale, kOblique), {Grip::Axis, 1}, {0, 1, 0}, {0, -1, 0}, {0, 1, 0}),
        isAt(0, 0.01, 0));
}

TEST(Handles, EachCanBeGrabbedAndThoseSeenEndOnAreLeftOut) {
    for (const Tool tool : {Tool::Move, Tool::Turn, Tool::Scale}) {
        const Gizmo gizmo = gizmoFor(tool, kOblique);
        const std::vector<Handle> all = gizmo.handles();
        for (size_t i = 0; i < all.size(); ++i)
            EXPECT_EQ(gizmo.handleAt(all[i].line[std::min<size_t>(2, all[i].line.size() - 1)]), i);
        EXPECT_FALSE(gizmo.handleAt({0.9, 0.5}));
    }
    const Camera front{.eye = {0.5, 1, 9}, .target = {0.5, 1, 0}};
    EXPECT_EQ(gizmoFor(Tool::Move, kOblique).handles().size(), 7);
    EXPECT_EQ(gizmoFor(Tool::Move, front).handles().size(), 4);
    // The level ring is then a line. Dragging it to the right takes its near side to the right.
    const glm::dvec3 near =
        dragged(gizmoFor(Tool::Turn, front), {Grip::Ring, 1}, {}, {0.3, 0, 0}, {0, 0, 1});
    EXPECT_GT(near.x, 0.1);
}

TEST(LightEdits, AMovedLightStaysAimedAndAnotherTypeIsAsBright) {
    const Light area{
        .type = LightType::Area, .position = {0, 0, 4}, .intensity = 8, .size = {2, 1}};
    const glm::dmat4 none(1.0);
    const Light moved = transformed(area, glm::translate(none, {1, 2, 0}), false);
    EXPECT_THAT(moved.position, isAt(1, 2, 4));
    EXPECT_EQ(moved.target, area.target);
    const Light rolled =
        transformed(area, glm::rotate(none, std::numbers::pi / 2, {0, 0, 1}), false);
    EXPECT_THAT(rolled.up, isAt(-1, 0, 0));
    EXPECT_EQ(transformed(area, glm::scale(none, {3, 1, 1}), false).size, LightSize(6, 1));
    EXPECT_FLOAT_EQ(asType(area, LightType::Spot).intensity, 16);
    EXPECT_FLOAT_EQ(asType(area, LightType::Sun).intensity, 1);
}

std::vector<std::string> outlined(const std::vector<glm::vec3>& quad, const Camera& camera) {
    const std::vector<glm::uvec3> triangles{{0, 1, 2}, {0, 3, 2}};
    const live::Surface surface{nullptr, quad, triangles, {}, glm::dmat4(1.0)};
    std::vector<std::string> rows(8, std::string(10, '.'));
    for (const PixelRun& run : outlineOf({&surface, 1}, camera, {10, 8}))
        rows.at(run.y).replace(run.first, run.end - run.first, run.end - run.first, '#');
    return rows;
}

TEST(Outline, StraddlesTheEdgeAndHasNoSeam) {
    EXPECT_THAT(
        outlined({{-3, -2, 0}, {2, -2, 0}, {2, 3, 0}, {-3, 3, 0}}, {.orthographicHeight = 8}),
        testing::ElementsAre(".#######..",  //
                             ".#######..",  //
                             ".##...##..",  //
                             ".##...##..",  //
                             ".##...##..",  //
                             ".#######..",  //
                             ".#######..",  //
                             ".........."));
}

TEST(Outline, AFloorThatGoesOnBehindTheCameraEndsAtTheHorizon) {
    EXPECT_THAT(outlined({{-1e4, -1, 1e4}, {1e4, -1, 1e4}, {1e4, -1, -1e4}, {-1e4, -1, -1e4}}, {}),
                testing::ElementsAre("..........", "..........", "..........", "##########",
                                     "##########", "#........#", "#........#", "##########"));
}

// It looks down -Z from the origin, and shrinks the corners of its picture of 200 by 100.
const Camera kBarrel{
    .eye = {0, 0, 0},
    .target = {0, 0, -1},
    .intrinsics =
        Intrinsics{.width = 200, .height = 100, .fx = 90, .fy = 80, .cx = 95, .cy = 52, .skew = 4},
    .distortion = {.k1 = -0.2}};

// By OpenCV's formula, whose whole numbers are the pixels' centres.
glm::dvec2 pixelInBarrel(const glm::dvec3& point) {
    const glm::dvec2 ideal(point.x / -point.z, point.y / point.z);
    const glm::dvec2 bent = ideal * (1 - 0.2 * glm::dot(ideal, ideal));
    return {90 * bent.x + 4 * bent.y + 95, 80 * bent.y + 52};
}

TEST(Projection, FollowsACalibratedLensBothWays) {
    const Projection view(kBarrel);
    const glm::dvec3 point(1.6, 0.8, -2);
    const glm::dvec2 pixel = pixelInBarrel(point);
    const glm::dvec2 place((pixel.x - 99.5) / 100, (49.5 - pixel.y) / 100);
    EXPECT_LT(glm::distance(view.placeOf(point).value(), place), 1e-6);
    EXPECT_LT(glm::distance(view.through(place).direction, glm::normalize(point)), 1e-6);
    EXPECT_FALSE(view.placeOf({4, 0, -2})) << "the lens's reach ends at a slope of 1.29";
}

TEST(Outline, BendsWithTheLens) {
    const std::vector<glm::vec3> quad{{-1.6, -1, -2}, {1.6, -1, -2}, {1.6, 1, -2}, {-1.6, 1, -2}};
    const std::vector<glm::uvec3> triangles{{0, 1, 2}, {0, 3, 2}};
    const live::Surface surface{nullptr, quad, triangles, {}, glm::dmat4(1.0)};
    const std::vector<PixelRun> runs = outlineOf({&surface, 1}, kBarrel, {200, 100});
    // The middle of the top edge is 5 pixels above its ends, and 2 below a pinhole's.
    for (const double x : {-1.5, 0.0, 0.9, 1.5}) {
        const glm::uvec2 pixel = glm::round(pixelInBarrel({x, 1, -2}));
        EXPECT_TRUE(std::ranges::any_of(runs, [&](const PixelRun& run) {
            return run.y == pixel.y && run.first <= pixel.x && pixel.x < run.end;
        })) << x;
    }
}

}  // namespace
}  // namespace raypool::viewer
