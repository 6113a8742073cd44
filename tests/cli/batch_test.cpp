#include <fmt/core.h>

#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const glm::dvec3 kGemCentre(1, 2, 3);

glm::dvec3 columnOf(const json& frame, int column) {
    const json& rows = frame["transform_matrix"];
    return {rows[0][column].get<double>(), rows[1][column].get<double>(),
            rows[2][column].get<double>()};
}

class Batch : public Program {
protected:
    // Runs a batch of the gem into an empty folder, and gives its transforms.json.
    json transformsOf(const std::string& arguments) {
        remove_all(folder / "out");
        const Outcome outcome = batch("gem.gltf " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return json::parse(folder.read("out/gem/transforms.json"));
    }

    template <typename Value>
    std::vector<Value> readNpy(const std::string& name, const std::string& type,
                               const std::string& shape) {
        const std::string file = folder.read("out/gem/" + name);
        EXPECT_EQ(file.substr(0, 10), std::string("\x93NUMPY\1\0\x76\0", 10));
        EXPECT_THAT(file.substr(10, 118),
                    testing::AllOf(HasSubstr(type), HasSubstr(shape), testing::EndsWith("\n")));
        std::vector<Value> values((file.size() - 128) / sizeof(Value));
        std::memcpy(values.data(), &file[128], file.size() - 128);
        return values;
    }

    // Every pixel's depth must land on the gem, which is whole in every view.
    void expectDepthLandsOnTheGem(const std::string& arguments) {
        SCOPED_TRACE(arguments);
        const json file = transformsOf(
            "--aov depth --aov-format npy --size 32x24 --spp 1 --env 1,1,1 " + arguments);
        for (const json& frame : file["frames"]) {
            const auto depths = readNpy<float>(frame["depth_file_path"], "'<f4'", "(24, 32)");
            EXPECT_LT(std::ranges::count(depths, 0.0f), 32 * 24 - 10);
            for (int i = 0; i < 32 * 24; ++i) {
                if (depths.at(i) == 0) continue;
                const auto [row, column] = std::div(i, 32);
                EXPECT_TRUE(column % 31 != 0 && row % 23 != 0)
                    << "cropped in " << frame["file_path"];
                const double x =
                    (column + 0.5 - file["cx"].get<double>()) / file["fl_x"].get<double>();
                const double y =
                    (row + 0.5 - file["cy"].get<double>()) / file["fl_y"].get<double>();
                const glm::dvec3 ray =
                    x * columnOf(frame, 0) - y * columnOf(frame, 1) - columnOf(frame, 2);
                glm::dvec3 point = columnOf(frame, 3) + double{depths[i]} * ray;
                if (file.contains("normalize")) {
                    const std::vector<double> offset = file["normalize"]["offset"];
                    point = point / file["normalize"]["scale"].get<double>() -
                            glm::dvec3(offset[0], offset[1], offset[2]);
                }
                point.x -= 6 * frame.value("time", 0.0);
                ASSERT_NEAR(dot(abs(point - kGemCentre), glm::dvec3(1)), 2, 1e-4);
            }
        }
    }
};

TEST_F(Batch, DepthLandsOnTheMeshFromEveryView) {
    expectDepthLandsOnTheGem("--sphere 12");
    expectDepthLandsOnTheGem("--sphere 4 --normalize sphere --device auto");
    expectDepthLandsOnTheGem("--turntable 5 --spin object --sun 0,40,3 --elevation -30:80");
    expectDepthLandsOnTheGem("--turntable 3 --frames 0:2 --fps 4 --normalize cube");
}

TEST_F(Batch, ATurntableLoopsAndStartsWhereRenderLooks) {
    const json frames = transformsOf(
        "--turntable 4 --azimuth 90 --elevation 0 --distance 10 --format exr")["frames"];
    ASSERT_EQ(frames.size(), 4);
    const std::vector<glm::dvec3> eyes{{11, 2, 3}, {1, 2, -7}, {-9, 2, 3}, {1, 2, 13}};
    for (int i = 0; i < 4; ++i) EXPECT_LT(distance(columnOf(frames[i], 3), eyes[i]), 1e-9);
    const json seed = transformsOf("--turntable 2 --format exr")["frames"][0]["seed"];
    EXPECT_EQ(pixelsOf("out/gem/0000.exr"),
              rendered("gem.gltf", "--size 16x12 --spp 2 --seed " + seed.dump()));
    EXPECT_THAT(filesBelow("out/gem"),
                testing::ElementsAre(testing::Key("0000.exr"), testing::Key("0001.exr"),
                                     testing::Key("transforms.json")));
}

// The gem looks the same after a quarter turn, so only moving lights can change the picture.
TEST_F(Batch, ASpinningObjectStaysUnderStillLights) {
    for (const std::string light :
         {"--env studio", "--sun 70,30,3", "--area-light 6,5,9,2,20,20,20",
          "--add-light 'area position=0,4,0 size=20,1 intensity=9'"}) {
        const auto change = [&](const std::string& spin) {
            transformsOf(fmt::format(
                "--turntable 4 --format exr --spp 2048 --size 8x6 {} --spin {}", light, spin));
            return compareImages(readImage(folder / "out/gem/0001.exr"),
                                 readImage(folder / "out/gem/0000.exr"))
                .rmse;
        };
        EXPECT_LT(change("object"), change("camera") / 4) << light;
    }
}

TEST_F(Batch, ASphereIsEvenAndSpansAreSeededForEachScene) {
    const json even = transformsOf("--sphere 50 --size 1x1 --env 1,1,1");
    glm::dvec3 sum(0);
    for (const json& frame : even["frames"]) sum += columnOf(frame, 2);
    EXPECT_LT(length(sum) / 50, 0.01);

    copy(folder / "gem.gltf", folder / "twin.gltf");
    for (const std::string kind : {"--turntable", "--sphere"}) {
        const std::string spans =
            kind + " 20 --elevation 10:40 --distance 8:12 --size 1x1 --env 1,1,1 ";
        const json alone = transformsOf(spans);
        EXPECT_EQ(transformsOf(spans + "twin.gltf"), alone);
        EXPECT_NE(json::parse(folder.read("out/twin/transforms.json")), alone);
        EXPECT_NE(transformsOf(spans + "--seed 1"), alone);
        std::set<double> distances;
        for (const json& frame : alone["frames"]) {
            distances.insert(distance(columnOf(frame, 3), kGemCentre));
            EXPECT_NEAR(glm::degrees(std::asin(columnOf(frame, 2).y)), 25, 15);
        }
        EXPECT_NEAR(*distances.begin(), 8.5, 0.5);
        EXPECT_NEAR(*distances.rbegin(), 11.5, 0.5);
    }
}

TEST_F(Batch, PosesReadBackGiveTheSamePictures) {
    transformsOf("--sphere 3 --fov 55 --size 20x10 --format exr");
    rename(folder / "out", folder / "first");
    ASSERT_EQ(run("batch gem.gltf -o out --poses first/gem/transforms.json --spp 2 --format exr "
                  "--device reference")
                  .status,
              0);
    for (const std::string name : {"/gem/0000.exr", "/gem/0001.exr", "/gem/0002.exr"}) {
        EXPECT_LT(
            compareImages(readImage(folder / ("out" + name)), readImage(folder / ("first" + name)))
                .rmse,
            1e-5);
    }
}

TEST_F(Batch, VariantsAndFramesAreLabelled) {
    const json frames = transformsOf(
        "--all-variants --frames 1:2 --aov basecolor,id --aov-format npy --filter box")["frames"];
    ASSERT_EQ(frames.size(), 4);
    EXPECT_EQ(frames[3]["variant"], "Blue");
    EXPECT_EQ(frames[3]["time"], 2.0 / 24);
    EXPECT_EQ(frames[3]["transform_matrix"], frames[0]["transform_matrix"]);
    constexpr size_t kCentre = 6 * 16 + 8;
    EXPECT_EQ(readNpy<float>("0001.basecolor.npy", "'<f4'", "(12, 16, 3)").at(3 * kCentre), 1);
    EXPECT_EQ(readNpy<float>("0003.basecolor.npy", "'<f4'", "(12, 16, 3)").at(3 * kCentre + 2), 1);
    EXPECT_EQ(readNpy<uint32_t>("0003.id.npy", "'<u4'", "(12, 16, 2)").at(2 * kCentre + 1), 3);
    EXPECT_EQ(transformsOf("--variant Blue --variant Red")["frames"][1]["variant"], "Red");
    const Outcome unknown = batch("gem.gltf -o other --variant Red --variant Green");
    EXPECT_EQ(unknown.status, 1);
    EXPECT_THAT(unknown.err, HasSubstr("Green"));
}

TEST_F(Batch, ExposureIsMeteredOnce) {
    const std::string job = "--turntable 3 --sun 30,20,500 --exposure ";
    const json stops = transformsOf(job + "auto")["exposure"];
    EXPECT_LT(stops, -4);
    const auto metered = filesBelow("out/gem");
    transformsOf(job + stops.dump());
    EXPECT_EQ(filesBelow("out/gem"), metered);
}

TEST_F(Batch, EachPictureHasItsOwnNoiseAndASingleOneHasRenders) {
    copy(folder / "wall.obj", folder / "twin.obj");
    ASSERT_EQ(batch("wall.obj twin.obj --frames 0:2 --format exr").status, 0);
    std::set<std::string> pictures;
    for (const std::string scene : {"out/wall/", "out/twin/"}) {
        for (const char* name : {"0000.exr", "0001.exr", "0002.exr"})
            pictures.insert(pixelsOf(scene + name));
    }
    EXPECT_EQ(pictures.size(), 6);
    transformsOf("--seed 7 --sun 30,20,50000");
    render("gem.gltf", "-o one.png --size 16x12 --spp 2 --seed 7 --sun 30,20,50000");
    EXPECT_EQ(pixelsOf("out/gem/0000.png"), pixelsOf("one.png"));
}

TEST_F(Batch, OneLookIsChosenForAllOfAScenesPicturesUnlessItIsGiven) {
    const std::string job = "--turntable 3 --frames 0:1 --sun 30,20,50000 ";
    const json look = transformsOf(job)["look"];
    EXPECT_LT(look["exposure"], -8);
    const auto chosen = filesBelow("out/gem");
    EXPECT_EQ(transformsOf(job + "--exposure 0")["exposure"], 0);
    transformsOf(job + "--exposure " + look["exposure"].dump());
    EXPECT_EQ(filesBelow("out/gem"), chosen);

    transformsOf(job + "--shard 2/3");
    EXPECT_THAT(batch("gem.gltf --quiet=false " + job).err, HasSubstr("--exposure"));
    EXPECT_EQ(filesBelow("out/gem"), chosen);
    expectOneLine(batch("gem.gltf --exposure 0 " + job), 2, "but was chosen for each scene");
}

TEST_F(Batch, RootGivesEqualNamesTheirOwnFolders) {
    for (const char* name : {"models/a/scene.obj", "models/b c/d/scene.obj"})
        folder.write(name, folder.read("wall.obj"));
    folder.write("list.txt", "models/a/scene.obj\n./models/b c/d/scene.obj\n");
    expectOneLine(batch("--list list.txt"), 2, "would share the folder 'scene'; --root");
    EXPECT_FALSE(exists(folder / "out"));
    EXPECT_EQ(batch("--list list.txt --root models/").status, 0);
    EXPECT_EQ(filesBelow("out/a/scene"), filesBelow("out/b c/d/scene"));
}

TEST_F(Batch, BadRequestsAreRefusedBeforeAnythingIsWritten) {
    for (const auto& [arguments, words] :
         std::initializer_list<std::pair<std::string, std::string>>{
             {"--turntable 0", "--turntable"},
             {"--turntable 2 --sphere 2", "cannot be used with --sphere"},
             {"--sphere 2 --camera 0", "cannot be used with"},
             {"--poses gone.json", "gone.json: No such file"},
             {"--spin object", "needs --turntable"},
             {"--shard 3/3", "I from 0 to N - 1"},
             {"--frames 5:1", "smaller number first"},
             {"--frames 0:1 --at 1", "cannot be used with --at"},
             {"--frames 0:1000 --sphere 1000", "the limit is 100000"},
             {"--elevation 0:91", "from -90 to 90"},
             {"--root gone", "is not below --root"},
             {"-o wall.obj", "cannot write 'wall.obj'"},
         }) {
        expectOneLine(batch("gem.gltf " + arguments), 2, words);
    }
    expectOneLine(batch(""), 2, "SCENE or --list is required");
    EXPECT_FALSE(exists(folder / "out"));
    expectOneLine(batch("gem.gltf wall.obj --device abacus"), 3, "no device 'abacus'");
}

}  // namespace
}  // namespace raypool::test
