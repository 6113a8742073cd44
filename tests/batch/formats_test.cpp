#include <fmt/core.h>

#include "batch/checkpoint.hpp"
#include "batch/scene_list.hpp"
#include "batch/status_log.hpp"
#include "batch/transforms.hpp"
#include "core/digest.hpp"
#include "core/scratch.hpp"

namespace raypool::batch {
namespace {

using test::isRefused;

TEST(SceneList, IsReadAsPeopleSaveIt) {
    const test::Scratch folder;
    const auto list = folder.write("list",
                                   "\xef\xbb\xbf"
                                   "a.glb\r\n\r\n# note\r\n  \"b c.glb\" \t\rd\u00e9.obj");
    EXPECT_THAT(readSceneList(list), testing::ElementsAre("a.glb", "b c.glb", "d\u00e9.obj"));
    folder.write("list", std::string("\xff\xfe"
                                     "a\0",
                                     4));
    EXPECT_THAT([&] { readSceneList(list); }, isRefused(ErrorCode::InvalidInput, "is UTF-16"));
    folder.write("list", "a.GLB\t# one\nChair #2.obj # two #3\n\"b.x\" #\nc\\d+%20.gltf\n");
    EXPECT_THAT(readSceneList(list),
                testing::ElementsAre("a.GLB", "Chair #2.obj", "b.x", "c/d+%20.gltf"));
}

TEST(SceneList, NoFolderLeavesTheBatchsOrTakesItsFiles) {
    EXPECT_EQ(assignFolders({"m/x/../y/a.b.glb"}, "./m").at(0).folder, "y/a.b");
    for (const char* name :
         {"m/...glb", "m/../a.glb", "m/manifest.json.glb", "m/.batch/a.glb", "m/"}) {
        EXPECT_THAT([&] { assignFolders({name}, "m"); },
                    isRefused(ErrorCode::InvalidArgument, name));
    }
}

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
        EXPECT_EQ(shot.size, Size(200, 100));
        EXPECT_EQ(shot.camera.eye, (Vector3{5, 6, 7}));
        EXPECT_LT(shot.camera.target[0], 5);
        EXPECT_EQ(poses.warning, "");
    }
    EXPECT_NE(posesFrom(R"("camera_angle_x": 1, "k1": 0.1,)").warning, "");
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
    EXPECT_THAT([] { posesFrom(R"("w": 1, "h": 1, "fl_y": 0,)"); }, refusal("field of view"));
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

TEST(Checkpoint, NoChangedOrMissingByteGoesUnnoticed) {
    const test::Scratch folder;
    const Description description{{"--variant", "a=b"}};
    const std::vector film{std::byte{'\n'}, std::byte{'\n'}, std::byte{0}};
    EXPECT_EQ(readCheckpoint(folder / "c", description), std::nullopt);
    writeCheckpoint(folder / "c", description, film);
    EXPECT_EQ(readCheckpoint(folder / "c", description), film);

    const std::string good = folder.read("c");
    const auto reading = [&](const std::string& bytes) {
        return
            [&description, path = folder.write("c", bytes)] { readCheckpoint(path, description); };
    };
    for (size_t i = 0; i < good.size(); ++i) {
        EXPECT_THAT(reading(good.substr(0, i)),
                    isRefused(ErrorCode::InvalidInput, "left as it is"));
        EXPECT_THAT(reading(std::string(good).replace(i, 1, "?")),
                    isRefused(ErrorCode::InvalidInput, "left as it is"));
    }
    const std::string later = "raypool checkpoint 12\n\n";
    EXPECT_THAT(reading(later + digestOf(later)),
                isRefused(ErrorCode::InvalidInput, "another version"));
}

TEST(Checkpoint, ItsOwnTextStaysOneShortLineInAMessage) {
    EXPECT_EQ(findChange(parseDescription("a\nb=" + std::string(9999, 'c') + "\n"), {}),
              "a\\nb is not set, but was " + std::string(200, 'c') + "...");
}

TEST(StatusLog, CountsOnlyDeathsWithNoProgressBetween) {
    const test::Scratch folder;
    const SceneEntry scene{"a\n\xff.glb", "a\n\xff"};
    const auto dieWith = [&](uint32_t pictures) {
        std::string text;
        {
            StatusLog log(folder / "log");
            log.started(scene, pictures);
            text = folder.read("log");
            EXPECT_THAT([&] { StatusLog(folder / "log"); },
                        isRefused(ErrorCode::CannotWrite, "another process"));
        }
        folder.write("log", text + R"({"version":1,"ev)");
    };
    const auto deathsGiven = [&](uint32_t pictures) {
        return StatusLog(folder / "log").deaths(scene, pictures);
    };
    StatusLog(folder / "log").started(scene, 0);
    EXPECT_EQ(deathsGiven(0), 0) << "that was a clean stop";
    for (const uint32_t pictures : {0, 5, 9}) {
        dieWith(pictures);
        EXPECT_EQ(deathsGiven(pictures + 1), 1);
    }
    EXPECT_EQ(deathsGiven(9), 2);
    StatusLog(folder / "log").done(scene);
    EXPECT_FALSE(StatusLog(folder / "log").isSuspect(scene));
}

}  // namespace
}  // namespace raypool::batch
