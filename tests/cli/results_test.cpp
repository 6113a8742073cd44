#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kEndless =
    "render wall.obj -o out.exr --device reference --size 8x6 --time 1e6 --stats stats.json";

TEST_F(Program, ExplainsItself) {
    EXPECT_THAT(run("--version").out, testing::MatchesRegex("raypool [0-9.]+\n"));
    const Outcome help = run("render --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, AllOf(HasSubstr("--env-rotation DEGREES"), HasSubstr("Examples:")));
    const Outcome bare = run("");
    EXPECT_EQ(bare.status, 2);
    EXPECT_THAT(bare.err, HasSubstr("compare"));
}

TEST_F(Program, RendersOnAVulkanDeviceAndSaysWhenItIsSoftware) {
    const Outcome outcome =
        run("render lamp.gltf -o out.exr --size 8x6 --spp 3 --stats stats.json");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const json stats = json::parse(folder.read("stats.json"));
    EXPECT_THAT(stats["scheduler"], testing::AnyOf("pool", "global"));
    EXPECT_THAT(stats["traversal"], testing::AnyOf("compute", "driver"));
    EXPECT_NEAR(stats["mean"].get<double>(), 2, 1e-5);
    bool listed = false;
    for (const json& device : json::parse(run("devices --json").out)) {
        if (device["name"] != stats["device"]) continue;
        listed = true;
        EXPECT_EQ(outcome.err.find("in software") != std::string::npos,
                  device["type"] == "software");
    }
    EXPECT_TRUE(listed);
}

TEST_F(Program, StatsDescribeTheRender) {
    const Outcome outcome = render("wall.obj",
                                   "--spp 37 --clay 1 --env 1,2,3 --env-strength=2 --eye=0,0,-1 "
                                   "--target 0,0,-2 --stats stats.json --quiet");
    EXPECT_EQ(outcome.out + outcome.err, "");
    const json stats = json::parse(folder.read("stats.json"));
    EXPECT_EQ(stats["device"], "reference");
    EXPECT_EQ(stats["samples_per_pixel"], 37);
    EXPECT_EQ(stats["paths"], 8 * 6 * 37);
    EXPECT_EQ(stats["rays"], stats["paths"]);
    EXPECT_EQ(stats["nonfinite_samples"], 0);
    EXPECT_NEAR(stats["mean"].get<double>(), 4, 1e-5);
    std::map<std::string, double> seconds = stats["seconds"];
    EXPECT_GT(seconds["total"], seconds.at("load") + seconds.at("build") + seconds.at("render"));
}

TEST_F(Program, DefaultsAreTheDocumentedOnes) {
    const std::string base = "render lamp.gltf -o out.png --device reference --stats stats.json ";
    const auto sizeAndSamples = [&](const std::string& arguments) {
        EXPECT_EQ(run(base + arguments).status, 0);
        const Image picture = readImage(folder / "out.png");
        const uint32_t samples = json::parse(folder.read("stats.json"))["samples_per_pixel"];
        return std::vector{picture.width, picture.height, samples};
    };
    EXPECT_THAT(sizeAndSamples("--spp 1"), testing::ElementsAre(32, 1280, 1));
    EXPECT_THAT(sizeAndSamples("--spp 1 --camera away"), testing::ElementsAre(1280, 720, 1));
    EXPECT_THAT(sizeAndSamples("--size 1x2"), testing::ElementsAre(1, 2, 256));
    EXPECT_THAT(sizeAndSamples("--size 1x1 --time 1e6 --spp 9"), testing::ElementsAre(1, 1, 9));
    // With --time alone, only the clock and the last sample index end a render.
    EXPECT_EQ(sizeAndSamples("--size 1x1 --time 1e6 --first-sample 1073741000")[2], 824);
    sizeAndSamples("--size 1x1 --time 0.05");
    EXPECT_GE(json::parse(folder.read("stats.json"))["seconds"]["render"], 0.05);

    EXPECT_EQ(rendered("wall.obj"),
              rendered("wall.obj",
                       "--seed 0 --first-sample 0 --bounces 12 --sampling mis --filter "
                       "gaussian --env studio --azimuth 30 --elevation 20 --fov 40"));
}

TEST_F(Program, EachOptionReachesThePicture) {
    const std::string usual = rendered("wall.obj");
    for (const char* option : {"--seed 1",         "--first-sample 4",
                               "--clay 0.1",       "--azimuth -30",
                               "--elevation=-20",  "--distance 9",
                               "--fov 90",         "--env 1,1,1",
                               "--env-strength 2", "--env-rotation -90",
                               "--bounces 0",      "--sampling bsdf",
                               "--filter box",     "--eye -1,2,3 --target -.5,0,0",
                               "--sun 0,45,3",     "--area-light 0,1,3,1,5,5,5",
                               "--clamp 0.1",      "--ground",
                               "--transparent",    "--f-stop 0.01"}) {
        EXPECT_NE(rendered("wall.obj", option), usual) << option;
    }
    EXPECT_EQ(rendered("wall.obj", "--exposure 2 --tonemap agx"), usual) << "an EXR is linear";
    render("lamp.gltf", "-o out.png --exposure -2 --tonemap none");
    EXPECT_NEAR(readImage(folder / "out.png").rgba[0], 0.5, 0.005);
}

TEST_F(Program, EachToneCurveGivesItsOwnPng) {
    const auto png = [&](const std::string& arguments) {
        rendered("wall.obj", "-o out.png " + arguments);
        return folder.read("out.png");
    };
    const std::set pictures{png("--tonemap neutral"), png("--tonemap agx"), png("--tonemap aces"),
                            png("--tonemap none")};
    EXPECT_EQ(pictures.size(), 4);
    EXPECT_EQ(png(""), png("--tonemap neutral --exposure 0"));
}

TEST_F(Program, AMissingTextureIsOneWarningAndTheRenderGoesOn) {
    folder.write("map.mtl", "newmtl map\nmap_Kd gone.png\n");
    folder.write("map.obj", "mtllib map.mtl\nusemtl map\n" + folder.read("wall.obj"));
    expectOneLine(render("map.obj", "--quiet"), 0, "gone.png");
    EXPECT_EQ(readImage(folder / "out.exr").width, 8);
}

TEST_F(Program, RendersEachSampleSceneWithNoWarning) {
    for (const std::string name : {"arcade.glb", "materials.gltf", "cornell.obj"}) {
        const Outcome outcome =
            render("'" RAYPOOL_ASSETS "/" + name + "'", "--quiet --stats stats.json");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.err, "");
        EXPECT_GT(json::parse(folder.read("stats.json"))["mean"], 0) << name;
    }
}

TEST_F(Program, RendersTheGallerysScenesWellExposed) {
    for (const std::string name : {"product", "glass", "room"}) {
        const Outcome outcome = run("render '" RAYPOOL_ASSETS "/gallery/" + name +
                                    ".toml' -o out.png --device reference --size 32x18 --spp 8");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        for (const char* complaint : {"warning", "the picture is"})
            EXPECT_EQ(outcome.err.find(complaint), std::string::npos) << outcome.err;
    }
}

TEST_F(Program, ChoosesCamerasAndScenes) {
    const std::string first = rendered("lamp.gltf");
    EXPECT_EQ(rendered("lamp.gltf", "--camera near"), first);
    EXPECT_EQ(rendered("lamp.gltf", "--camera 1"), rendered("lamp.gltf", "--camera away"));
    for (const char* option : {"--camera 1", "--azimuth 0", "--fov 170", "--scene 1"}) {
        EXPECT_NE(rendered("lamp.gltf", option), first) << option;
    }
}

TEST_F(Program, ASignalKeepsThePictureSoFar) {
    for (const auto& [number, device] :
         {std::pair{SIGINT, " --device auto"}, std::pair{SIGTERM, " --device reference"}}) {
        remove(folder / "out.exr");
        start(std::string(kEndless) + device);
        awaitMessage(" left");
        sendSignal(number);
        EXPECT_EQ(finish().status, 128 + number);
        const std::string kept = pixelsOf("out.exr");
        const json stats = json::parse(folder.read("stats.json"));
        EXPECT_EQ(stats["interrupted"], true);
        EXPECT_EQ(kept,
                  rendered("wall.obj", "--spp " + stats["samples_per_pixel"].dump() + device));
    }
}

TEST_F(Program, ASecondSignalQuitsAtOnce) {
    // Nothing reads this pipe, so the clean stop can never finish.
    ASSERT_EQ(::mkfifo((folder / "stats.json").c_str(), 0600), 0);
    start(kEndless);
    awaitMessage(" left");
    sendSignal(SIGTERM);
    while (!exists(folder / "out.exr")) ::usleep(10'000);
    ::usleep(100'000);  // past the time in which a repeat counts as an echo
    sendSignal(SIGINT);
    EXPECT_EQ(finish().status, 128 + SIGINT);
}

TEST_F(Program, DrawsABarOnlyOnATerminal) {
    const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    ASSERT_EQ(::unlockpt(terminal), 0);
    const std::string job = "render wall.obj -o out.png --device reference --size 8x6 --spp 4";
    EXPECT_EQ(run(job + " 2>" + ::ptsname(terminal), "TERM=xterm").status, 0);
    std::string shown(4096, '\0');
    EXPECT_GT(::read(terminal, shown.data(), shown.size()), 0);
    ::close(terminal);
    EXPECT_THAT(shown, AllOf(HasSubstr("\r[#######---"), HasSubstr("] 25%, 1 spp, 0:0")));
    EXPECT_THAT(run(job).err, Not(HasSubstr("\r")));
}

TEST_F(Program, InfoSaysWhatWasLoadedAndIgnored) {
    const json info = json::parse(run("info lamp.gltf --json").out);
    EXPECT_EQ(info["emissive_triangles"], 1);
    EXPECT_EQ(info["bounds"]["max"], json({1, 1, 0}));
    EXPECT_EQ(info["cameras"][1]["name"], "away");
    EXPECT_EQ(json::parse(run("info lamp.gltf --json --scene 1").out)["triangles"], 0);
    EXPECT_THAT(run("info lamp.gltf").out,
                AllOf(HasSubstr("triangles  1\n"), HasSubstr("VENDOR_sparkle")));
}

TEST_F(Program, NamesFromFilesStayText) {
    folder.write("odd.obj", "mtllib caf\xe9\x1b[2Jé.mtl\n" + folder.read("wall.obj"));
    EXPECT_THAT(run("info odd.obj").out, HasSubstr(R"(caf\xe9\x1b[2Jé.mtl)"));
    EXPECT_THAT(render("odd.obj").err, HasSubstr(R"(caf\xe9\x1b[2Jé.mtl)"));

    const std::string name = "\x1b[2J\"é";
    json scene = json::parse(folder.read("lamp.gltf"));
    scene["nodes"][1]["name"] = scene["cameras"][0]["name"] = name;
    folder.write("odd.gltf", scene.dump());
    EXPECT_THAT(run("info odd.gltf").out, HasSubstr(R"(\x1b[2J"é)"));
    EXPECT_EQ(json::parse(run("info odd.gltf --json").out)["cameras"][0]["name"], name);
    expectOneLine(run("info 'a\nb\xff'"), 2, "a\\nb\\xff");
}

TEST_F(Program, CompareMeasuresAndJudges) {
    writeImage(folder / "a.exr", {1, 1, {1.5f, 1.5f, 1.5f, 1}});
    writeImage(folder / "b.exr", {1, 1, {1, 1, 1, 1}});
    writeImage(folder / "nan.exr", {1, 1, {NAN, 1, 1, 1}});
    const Outcome outcome = run("compare a.exr b.exr --diff diff.png --max-rmse 0.5");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "RMSE          0.5\nrelative MSE  0.247525\nbias          +0.5\n");
    EXPECT_EQ(readImage(folder / "diff.png").rgba[0], 1);
    EXPECT_EQ(json::parse(run("compare a.exr b.exr --json").out)["bias"], 0.5);
    EXPECT_EQ(run("compare a.exr b.exr --max-rmse 0.49").status, 1);
    EXPECT_EQ(run("compare nan.exr b.exr --max-rmse 9").status, 1);
    expectOneLine(run("compare a.exr b.exr --diff b.exr"), 2, "would overwrite image B");
}

}  // namespace
}  // namespace raypool::test
