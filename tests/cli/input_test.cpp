#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

TEST_F(Program, BadOptionsAreRefusedByName) {
    for (const std::string option : {"--sun 0,91,1",
                                     "--sun 1,2",
                                     "--area-light 0,0,0,0,1,1,1",
                                     "--aov depth,colour",
                                     "--background 2,0,0",
                                     "--clamp 0",
                                     "--f-stop 0",
                                     "--focus 0",
                                     "--normalize box",
                                     "--noise 0",
                                     "--noise 0.1",
                                     "--checkpoint c",
                                     "--transparent --background 1,1,1",
                                     "--size 0x5",
                                     "--size 16385x1",
                                     "--size 64",
                                     "--spp 0",
                                     "--spp -1",
                                     "--spp 1.5",
                                     "--spp 4294967297",
                                     "--spp 12k",
                                     "--time nan",
                                     "--time 0",
                                     "--seed -1",
                                     "--clay 1.1",
                                     "--fov 180",
                                     "--fov inf",
                                     "--elevation 91",
                                     "--distance 0",
                                     "--azimuth 1e999",
                                     "--env 1,1",
                                     "--env 1,nan,1",
                                     "--env -1,0,0",
                                     "--env-strength -1",
                                     "--env-rotation inf",
                                     "--bounces 1025",
                                     "--sampling best",
                                     "--filter 0",
                                     "--exposure nan",
                                     "--tonemap film",
                                     "--scheduler fast",
                                     "--eye 1,2",
                                     "--eye 1,2,3",
                                     "--up 0,1,0",
                                     "--camera 0",
                                     "--stats ''",
                                     "--first-sample 1073741823",
                                     "--sparkle",
                                     "--spp"}) {
        expectOneLine(render("wall.obj", option), 2, option.substr(0, option.find(' ')));
    }
    for (const auto& [arguments, words] : Cases{
             {"--eye 1,1,1 --target 1,1,1", "same point"},
             {"--eye 0,1,0 --target 0,0,0", "--up: the camera's up lies along its view"},
             {"--camera 0 --azimuth 5", "--camera cannot be used with --azimuth"},
         }) {
        expectOneLine(render("wall.obj", arguments), 2, words);
    }
    expectOneLine(run("render wall.obj"), 2, "--output is required");
    expectOneLine(run("info"), 2, "SCENE is required");
    expectOneLine(run("paint"), 2, "paint");
    EXPECT_FALSE(exists(folder / "out.exr"));
}

TEST_F(Program, AFailureLeavesTheEarlierOutputAndNothingElse) {
    folder.write("out.exr", "earlier");
    folder.write("cut.gltf", folder.read("lamp.gltf").substr(0, 200));
    const auto before = folder.names();
    expectOneLine(render("gone.glb"), 2, "gone.glb: No such file");
    expectOneLine(render("cut.gltf"), 2, "cut.gltf");
    expectOneLine(render("lamp.gltf", "--scene 2"), 2, "lamp.gltf");
    expectOneLine(render("lamp.gltf", "--camera far"), 2, "has 0 'near', 1 'away'");
    expectOneLine(render("wall.obj", "--env gone.hdr"), 2, "gone.hdr: No such file");
    expectOneLine(render("wall.obj", "--env lamp.gltf"), 2, "lamp.gltf: not an image");
    EXPECT_EQ(folder.read("out.exr"), "earlier");
    EXPECT_EQ(folder.names(), before);
}

TEST_F(Program, AnInconsistentSceneIsRefusedByItsCause) {
    const auto spoiled = [&](const std::string& good, const std::string& bad) {
        std::string text = folder.read("lamp.gltf");
        folder.write("bad.gltf", text.replace(text.find(good), good.size(), bad));
        return render("bad.gltf");
    };
    expectOneLine(spoiled(R"("count": 3)", R"("count": 6)"), 2, "/accessors/0");
    expectOneLine(spoiled(R"("material": 0)", R"("material": 7)"), 2, "/primitives/0/material");
    expectOneLine(spoiled("lamp.bin", "gone.bin"), 2, "gone.bin");
    expectOneLine(spoiled("extensionsUsed", "extensionsRequired"), 2, "VENDOR_sparkle");
    folder.write("lamp.bin", "cut");
    expectOneLine(render("lamp.gltf"), 2, "cut short");
    folder.write("bad.obj", "v 0 0 0\nv 1 0 0\nf 1 2 9\n");
    expectOneLine(render("bad.obj"), 2, "9");
    expectOneLine(run("info bad.obj"), 2, "bad.obj");
    EXPECT_FALSE(exists(folder / "out.exr"));
}

TEST_F(Program, AWriteThatFailsHalfwayLeavesTheEarlierOutput) {
    folder.write("out.exr", "earlier");
    const auto before = folder.names();
    expectOneLine(run("render wall.obj -o out.exr --device reference --size 32x32 --spp 1 --quiet",
                      "prlimit --fsize=512"),
                  2, "cannot write 'out.exr': File too large");
    EXPECT_EQ(folder.read("out.exr"), "earlier");
    EXPECT_EQ(folder.names(), before);
}

TEST_F(Program, OutputsAreCheckedBeforeTheSceneIsRead) {
    for (const auto& [arguments, words] : Cases{
             {"-o out.gif", ".png or .exr"},
             {"-o gone/out.png", "'gone/out.png': its folder does not exist"},
             {"--stats gone/s.json", "'gone/s.json': its folder does not exist"},
             {"--stats ./out.exr", "would overwrite the picture"},
         }) {
        expectOneLine(render("gone.glb", arguments), 2, words);
    }
}

TEST_F(Program, NoInputIsOverwritten) {
    writeImage(folder / "sky.png", {1, 1, {1, 1, 1, 1}});
    create_symlink(folder / "wall.obj", folder / "link.png");
    folder.write("shot.toml", "");
    expectOneLine(render("wall.obj", "-o link.png"), 2, "would overwrite the scene");
    expectOneLine(render("wall.obj", "--stats wall.obj"), 2, "would overwrite the scene");
    expectOneLine(render("wall.obj", "--env sky.png -o sky.png"), 2, "overwrite the environment");
    expectOneLine(render("wall.obj", "--config shot.toml --stats shot.toml"), 2, "the config file");
}

TEST_F(Program, WithNoVulkanDriverOnlyTheReferenceRenders) {
    const std::string noDriver = "VK_DRIVER_FILES=gone.json VK_ICD_FILENAMES=gone.json";
    const std::string job = "render wall.obj -o out.png --size 2x2 --spp 1";
    expectOneLine(run(job, noDriver), 3, "Vulkan");
    expectOneLine(run("devices", noDriver), 3, "Vulkan");
    EXPECT_FALSE(exists(folder / "out.png"));
    EXPECT_EQ(run(job + " --device reference", noDriver).status, 0);
}

TEST_F(Program, ADeviceThatIsNotThereIsNamed) {
    const std::string job = "render wall.obj -o out.png --size 2x2 --spp 1";
    expectOneLine(run(job + " --device abacus"), 3, "no device 'abacus'");
    expectOneLine(run(job + " --device 99"), 3, "no device '99'");
    expectOneLine(run(job, "CUDA_VISIBLE_DEVICES=99"), 3, "CUDA_VISIBLE_DEVICES names GPU 99");
    EXPECT_FALSE(exists(folder / "out.png"));
}

TEST_F(Program, AConfigAsPeopleSaveItMeansWhatTheOptionsDo) {
    writeImage(folder / "sky.exr", {1, 1, {1, 2, 3, 1}});
    const std::string typed = rendered(
        "wall.obj", "--eye -1,2,3.5 --target 0,0,0 --env sky.exr --env-strength 0.5 --no-roulette");
    folder.write("shots/a.toml",
                 "\xef\xbb\xbf# A shot\r\ninput = '../wall.obj'\r\noutput = \"a.exr\"  # here\r\n"
                 "\r\n[render]\r\ndevice = 'reference'\r\nsize = '8x6'\r\nspp = 4 # quick\r\n"
                 "eye = [-1, 2,\r\n  3.5]\r\ntarget = '0, 0, 0'\r\nenv = '../sky.exr'\r\n"
                 "env_strength = 0.5\r\nno-roulette = true\r\nquiet = false");
    const Outcome outcome = run("render --config shots/a.toml");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(pixelsOf("shots/a.exr"), typed);
}

TEST_F(Program, TheCommandLineWinsOverAConfig) {
    folder.write("shots/a.toml",
                 "spp = 9\nenv = 'studio'\neye = [0, 0, 9]\ntarget = [0, 0, 0]\nquiet = true\n");
    EXPECT_EQ(rendered("wall.obj", "--azimuth 10 --config shots/a.toml"),
              rendered("wall.obj", "--azimuth 10"));
    EXPECT_NE(render("wall.obj", "--config shots/a.toml --quiet=false").err, "");
}

TEST_F(Program, ABadConfigIsRefusedByLineAndKey) {
    for (const auto& [text, words] : Cases{
             {"\nsamples = 4", "a.toml:2: samples: unknown key"},
             {"[camera]\nfov = 4", "a.toml:1: a [camera] needs an eye and a target"},
             {"fov = nan", "a.toml:1: fov: expected a number"},
             {"quiet = 'maybe'", "quiet: expected one of false, true"},
             {"config = 'a.toml'", "cannot load another"},
             {"env-strength = 1\nenv_strength = 2", "set twice"},
             {"size = 640x480", "a.toml:1: not valid TOML"},
             {"[size]\nwidth = 4", "a.toml:1: size: expected a string"},
         }) {
        folder.write("a.toml", text);
        expectOneLine(render("wall.obj", "--config a.toml"), 2, words);
    }
    expectOneLine(render("wall.obj", "--config gone.toml"), 2, "gone.toml: No such file");
}

}  // namespace
}  // namespace raypool::test
