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

}  // namespace
}  // namespace raypool::viewer
