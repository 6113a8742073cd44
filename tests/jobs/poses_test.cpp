#include "jobs/batch/poses.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/scratch.hpp"
#include "jobs/batch/transforms.hpp"

namespace raypool::jobs {
namespace {

using test::isRefused;

Poses posesFrom(const std::string& top,
                const std::string& matrix = "[[0,0,2,5],[0,2,0,6],[-2,0,0,7]]") {
    const test::Scratch folder;
    const std::string text =
        fmt::format(R"({{{} "frames": [{{"transform_matrix": {}}}]}})", top, matrix);
    return readPoses(folder.write("poses.json", text), {}, {200, 100});
}

TEST(Poses, AreReadInEachToolsDialect) {
    for (const char* lens :
         {R"("w": 200.0, "h": 100, "fl_x": 50, "fl_y": 50, "cx": 100, "k1": 0,)",
          R"("camera_angle_x": 2.214297435588181,)", R"("camera_angle_y": 1.5707963267948966,)"}) {
        const Poses poses = posesFrom(lens);
        const Shot& shot = poses.shots.at(0);
        EXPECT_NEAR(shot.camera.fovDegrees, 90, 1e-9);
        EXPECT_EQ(shot.size, PictureSize(200, 100));
        EXPECT_EQ(shot.camera.eye, (Vector3{5, 6, 7}));
        EXPECT_LT(shot.camera.target[0], 5);
        EXPECT_FALSE(shot.camera.intrinsics);
    }
    EXPECT_EQ(posesFrom(R"("camera_model": "ORTHOPHOTO", "w": 8, "h": 6, "fl_y": 2,)")
                  .shots.at(0)
                  .camera.orthographicHeight,
              3);
}

TEST(Poses, FaultsAreNamedByPlace) {
    const auto refusal = [](const char* words) {
        return isRefused(ErrorCode::InvalidInput, words);
    };
    const std::string lens = R"("camera_angle_x": 1,)";
    EXPECT_THAT([] { posesFrom(""); }, refusal("/frames/0: there is neither fl_y"));
    EXPECT_THAT([] { posesFrom(R"("w": 1e9, "h": 1,)"); }, refusal("from 1 to 16384"));
    EXPECT_THAT([] { posesFrom(R"("w": 1, "h": 1, "fl_y": 0,)"); },
                refusal("fl_y must be above 0"));
    EXPECT_THAT([] { posesFrom(R"("raypool_version": 2,)"); }, refusal("another version"));
    EXPECT_THAT([&] { posesFrom(lens, "[1,0,0,0]"); }, refusal("4 rows of 4"));
    EXPECT_THAT([&] { posesFrom(lens, "[[-1,0,0,0],[0,1,0,0],[0,0,1,0]]"); }, refusal("mirrors"));
    EXPECT_THAT([&] { posesFrom(lens, "[[0,0,0,0],[0,1,0,0],[0,0,1,0]]"); }, refusal("flattens"));
    EXPECT_THAT([&] { posesFrom(lens, "[[1,0,0,0],[0,1,0,0],[0,0,1,0],[5,6,7,1]]"); },
                refusal("by columns"));
    EXPECT_THAT([&] { posesFrom(lens, "[NaN]"); }, refusal("not valid JSON"));
}

TEST(Poses, AreReadAsPeopleSaveThemOrTheCauseIsNamed) {
    const test::Scratch folder;
    const auto eyeIn = [&](const std::string& text) {
        return readPoses(folder.write("poses.json", text), {}, {2, 1}).shots.at(0).camera.eye;
    };
    const std::string rest =
        "\t\"camera_angle_x\": 1, // \"[\r\n\"frames\": [{\"file_path\": "
        "\"d\u00e9\\\\a\", \"transform_matrix\": [[1,0,0,5],[0,1,0,6E0],[0,0,1,7]]}]}\r\n";
    EXPECT_EQ(eyeIn("\xEF\xBB\xBF{\r\n" + rest), (Vector3{5, 6, 7}));
    for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
             {"", "poses.json: the file is empty"},
             {"\xFF\xFE{", "poses.json: this is UTF-16"},
             {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
             {"{\"k1\": NaN," + rest, "JSON has no NaN or Infinity"},
             {"{\"k1\": -Infinity," + rest, "JSON has no NaN or Infinity"},
             {R"({"raypool_version": "1",)" + rest, "raypool_version is not a number"},
             {"{" + rest.substr(0, 40), "cut short"}}) {
        EXPECT_THAT([&] { eyeIn(fault.first); }, isRefused(ErrorCode::InvalidInput, fault.second));
    }
}

const std::string kLens = R"("w": 40, "h": 30, "fl_x": 50, "fl_y": 60,)";

Camera cameraFrom(const std::string& top, const std::string& frame = "") {
    return posesFrom(top, "[[1,0,0,0],[0,1,0,0],[0,0,1,0]]" + frame).shots.at(0).camera;
}

TEST(Poses, AFramesOwnLensWinsOverTheFiles) {
    const Camera camera = cameraFrom(kLens + R"("cx": 21, "distortion_params": [1,2,3,0,5,6],)",
                                     R"(, "x_fov": 90, "cy": 12, "k2": 7, "k3": null)");
    const Intrinsics matrix = camera.intrinsics.value_or(Intrinsics{});
    EXPECT_NEAR(matrix.fx, 20, 1e-12);
    EXPECT_EQ(std::tie(matrix.fy, matrix.cx, matrix.cy), std::tuple(60, 20.5, 11.5));
    EXPECT_EQ(camera.distortion, (Distortion{.k1 = 1, .k2 = 7, .p1 = 5, .p2 = 6, .k3 = 3}));
}

TEST(Poses, NameTheirProjectionInSeveralWays) {
    for (const char* fisheye : {R"("camera_model": "OPENCV_FISHEYE",)", R"("is_fisheye": true,)"}) {
        EXPECT_EQ(cameraFrom(kLens + fisheye + R"("k4": 0.5,)").distortion,
                  (Distortion{.k4 = 0.5, .fisheye = true}));
    }
    EXPECT_EQ(cameraFrom(kLens + R"("camera_model": "FULL_OPENCV", "k4": 0.5,)").distortion,
              Distortion{.k4 = 0.5});
    EXPECT_EQ(
        cameraFrom(R"("camera_model": "ORTHOPHOTO", "w": 8, "h": 6, "fl_x": 2, "cx": 0, "cy": 0,)")
            .eye,
        (Vector3{2, -1.5, 0}));
    EXPECT_EQ(posesFrom(R"("x_fov": 90, "y_fov": 90,)").shots.at(0).size, PictureSize(200, 200));
}

TEST(Poses, WhatCannotBeHonouredIsRefusedByName) {
    for (const auto& [keys, words] : std::vector<std::pair<std::string, std::string>>{
             {R"("camera_model": "EQUIRECTANGULAR",)", "camera_model 'EQUIRECTANGULAR'"},
             {R"("latlong": true,)", "latlong"},
             {R"("rolling_shutter": [0, 0, 1],)", "rolling_shutter"},
             {R"("k4": 0.1,)", "Nerfstudio's k4"},
             {R"("is_fisheye": true, "p1": 0.1,)", "a fisheye with p1"},
             {R"("camera_model": "ORTHOPHOTO",)", "fl_x unlike fl_y"},
             {R"("distortion_params": [1, 2],)", "the 6 numbers"},
             {R"("normalize": {"scale": 0},)", "normalize must have"},
             {R"("time": "noon",)", "time is not a number"}}) {
        EXPECT_THAT([top = kLens + keys] { posesFrom(top); },
                    isRefused(ErrorCode::InvalidInput, words));
    }
    EXPECT_THAT([] { posesFrom(R"("fl_x": 9,)"); },
                isRefused(ErrorCode::InvalidInput, "no w and h; give ‹size›"));
    EXPECT_NO_THROW(posesFrom(kLens + R"("latlong": false, "rolling_shutter": [0, 0, 0.0],)"));
}

TEST(Poses, AreWrittenAsTheyWereRead) {
    const test::Scratch folder;
    Batch job;
    job.poses = posesFrom(
        kLens + R"("sk_x": 2, "k4": 0.1, "k5": 0.2, "near_plane": 3, "applied_scale": 0.25,)",
        R"([[1,0,0,0],[0,1,0,0],[0,0,1,0]], "file_path": "a/b.jpg")");
    const Shot first = job.poses.shots.at(0);
    const std::string text = describeTransforms(job, {}, {first, {Camera{}, {8, 6}}}, {});
    const Poses again = readPoses(folder.write("poses.json", text), {}, {1, 1});
    const Shot& shot = again.shots.at(0);
    EXPECT_EQ(shot.camera.distortion, first.camera.distortion);
    EXPECT_EQ(shot.camera.intrinsics.value_or(Intrinsics{}).skew, 2);
    EXPECT_EQ(shot.camera.nearPlane, 3);
    EXPECT_EQ(shot.sourceName, "a/b.jpg");
    EXPECT_EQ(again.provenance.at("applied_scale"), "0.25");
    EXPECT_FALSE(again.shots.at(1).camera.intrinsics);
}

}  // namespace
}  // namespace raypool::jobs
