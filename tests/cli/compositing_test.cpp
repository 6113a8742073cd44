#include <fmt/core.h>

#include <numbers>
#include <span>

#include "cli/program.hpp"
#include "image/channels.hpp"
#include "image/pixels.hpp"

namespace raypool::test {
namespace {

using testing::HasSubstr;

// The wall fills the left half of the picture, two metres away.
const std::string kHalfWall = "--eye 1,0,2 --target 1,0,0 --fov 20 --filter box --clay 1 ";

TEST_F(Program, ABackgroundIsExactAndLeavesTheLightAlone) {
    const std::string job = kHalfWall + "--size 3x1 --fov 5 --spp 256 --env 0.5,0.5,0.5 ";
    rendered("wall.obj", job + "--transparent");
    const Image clear = readImage(folder / "out.exr");
    const float edge = clear.rgba[7];
    ASSERT_NEAR(edge, 0.5, 0.16);  // five standard errors
    rendered("wall.obj", job + "--background 1,0.25,0");
    const Image backed = readImage(folder / "out.exr");
    EXPECT_EQ(backed.rgba[0], clear.rgba[0]);
    EXPECT_FLOAT_EQ(backed.rgba[4], clear.rgba[4] + 1 - edge);
    EXPECT_THAT(std::span(backed.rgba).last(4), testing::ElementsAre(1, 0.25, 0, 1));

    rendered("wall.obj", job + "--background 1,0.25,0 --exposure -3 --tonemap agx -o out.png");
    const Image shown = readImage(folder / "out.png");
    EXPECT_THAT(
        std::span(shown.rgba).last(4),
        testing::ElementsAre(1, testing::FloatEq(image::linearFromSrgb(137 / 255.0f)), 0, 1));
}

TEST_F(Program, AovsAreChannelsOfTheExrOrOfOneBesideThePng) {
    const std::string job = kHalfWall + "--aov depth,id --aov normal ";
    rendered("wall.obj", job + "-o shot.png");
    rendered("wall.obj", job);
    EXPECT_EQ(pixelsOf("shot.exr"), pixelsOf("out.exr"));
    EXPECT_TRUE(std::ranges::equal(readImage(folder / "shot.exr").channels,
                                   readImage(folder / "out.exr").channels, {}, &Channel::values,
                                   &Channel::values));
    const Image picture = readImage(folder / "out.exr");
    EXPECT_EQ(picture.channels.size(), 6);
    EXPECT_NEAR(image::interleaveAov(picture, "depth").at(0), 2, 1e-5);
    EXPECT_EQ(image::interleaveAov(picture, "depth").at(7), 0);
    EXPECT_EQ(image::interleaveAov(picture, "normal").at(2), 1);
    EXPECT_EQ(image::interleaveAov(picture, "id").at(0), 1);
    expectOneLine(render("wall.obj", job + "--env shot.exr -o shot.png"), 2,
                  "'shot.exr' would overwrite the environment");
}

TEST_F(Program, FocusIsOnWhatTheCentreSees) {
    const std::string lens = "--eye 0,0,4 --target 0,0,3 --f-stop 0.05 ";
    const std::string usual = rendered("wall.obj", lens);
    EXPECT_EQ(usual, rendered("wall.obj", lens + "--focus 4"));
    EXPECT_NE(usual, rendered("wall.obj", lens + "--focus 1"));
}

TEST_F(Program, AddedLightsRepeatAndAddUp) {
    folder.write("suns.toml", "sun = [[0, 0, 1], '0,60,4']\naov = ['depth', 'id']");
    const std::string typed =
        rendered("wall.obj", kHalfWall + "--spp 1024 --sun 0,0,1 --sun=0,60,4");
    EXPECT_NEAR(readImage(folder / "out.exr").rgba[0], 3 / std::numbers::pi, 0.05);
    EXPECT_EQ(rendered("wall.obj", kHalfWall + "--spp 1024 --config suns.toml"), typed);
}

TEST_F(Program, InfoListsVariantsAndAnimations) {
    EXPECT_THAT(run("info gem.gltf --at 0.5").out,
                testing::AllOf(HasSubstr("variant    'Blue'"), HasSubstr("0 'Walk', 1 s"),
                               HasSubstr("2,0,1 to 6,4,5")));
    EXPECT_THAT(run("info gem.gltf --normalize cube").out,
                HasSubstr("by -1,-2,-3, then scaled by 0.25"));
}

TEST_F(Program, ABlackOrWhitePictureGetsAHintThatCuresIt) {
    std::string lit = folder.read("gem.gltf");
    const auto insertAfter = [&](const std::string& mark, const char* text) {
        lit.insert(lit.find(mark) + mark.size(), text);
    };
    insertAfter(
        R"("extensions": {)",
        R"("KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 2049}]},)");
    insertAfter(R"("mesh": 0,)", R"("extensions": {"KHR_lights_punctual": {"light": 0}},)");
    folder.write("lit.gltf", lit);
    for (const auto& [scene, job, cause] : {
             std::tuple{"lit.gltf",
                        "--size 32x24 --azimuth 0 -o a.png --exposure 0 --light-scale 1",
                        "burnt out to white"},
             std::tuple{"wall.obj", "-o a.png --env 1,1,1 --env-strength 0.001",
                        "the light is dim"},
             std::tuple{"wall.obj", "--sun 180,0,3", "the added lights do not reach"},
             std::tuple{"wall.obj", "--sun 0,0,3 --sampling bsdf", "cannot find lamps"},
             std::tuple{"wall.obj", "--sun 0,0,3 --bounces 0", "only emitters show"},
         }) {
        const std::string said = render(scene, job).err;
        ASSERT_THAT(said, HasSubstr(cause));
        const size_t start = said.find("; try ") + 6;
        const std::string cure =
            said.substr(start, said.find_first_of(" \n", said.find(' ', start) + 1) - start);
        const Outcome cured = render(scene, fmt::format("{} {}", job, cure));
        EXPECT_EQ(cured.status, 0) << cure;
        EXPECT_THAT(cured.err, testing::Not(HasSubstr("hint"))) << cure;
    }
}

TEST_F(Program, WithoutTheDenoiserTheMessageSaysHowToGetIt) {
    expectOneLine(run("render gone.glb -o out.png --denoise", "RAYPOOL_OIDN_DIR=gone"), 2,
                  "run tools/install-denoiser");
}

TEST_F(Program, DamagedWeightsAreRefusedBeforeTheRender) {
    folder.write("own/oidn-weights.bin", "cut short");
    expectOneLine(run("render gone.glb -o out.png --denoise", "RAYPOOL_OIDN_DIR=own"), 2,
                  "oidn-weights.bin: the denoiser's weights are damaged");
}

using Denoiser = Program;

// As in a Python wheel. A software device then runs the shaders too.
TEST_F(Denoiser, TheWeightsAloneAreEnough) {
    const std::filesystem::path program = RAYPOOL_PROGRAM;
    create_directory(folder / "own");
    copy(program.parent_path() / "oidn/oidn-weights.bin", folder / "own");
    rendered("gem.gltf", "--aov basecolor,normal");
    ASSERT_EQ(run("merge out.exr -o usual.exr --denoise").status, 0);
    ASSERT_EQ(run("merge out.exr -o alone.exr --denoise", "RAYPOOL_OIDN_DIR=own").status, 0);
    const Image usual = readImage(folder / "usual.exr");
    EXPECT_LT(compareImages(readImage(folder / "alone.exr"), usual).relativeMse, 1e-5);
    EXPECT_GT(compareImages(readImage(folder / "out.exr"), usual).relativeMse, 1e-3);
}

TEST_F(Denoiser, FewDenoisedSamplesBeatEightTimesAsManyPlainOnes) {
    const std::string room = "'" RAYPOOL_ASSETS "/cornell.obj'";
    const auto picture = [&](const std::string& arguments) {
        rendered(room, "--eye 0,0.8,2.5 --target 0,0.6,0 --fov 30 --size 48x48 " + arguments);
        return readImage(folder / "out.exr");
    };
    const Image truth = picture("--spp 256 --seed 1");
    const Image denoised = picture("--spp 4 --denoise --aov depth");
    EXPECT_LT(compareImages(denoised, truth).relativeMse,
              compareImages(picture("--spp 32"), truth).relativeMse);
    EXPECT_NEAR(compareImages(denoised, truth).bias, 0, 0.05);
    EXPECT_EQ(denoised.channels.size(), 1) << "the guides were not asked for";

    picture("--spp 4 --aov guides");
    ASSERT_EQ(run("merge out.exr -o merged.exr --denoise").status, 0);
    EXPECT_EQ(readImage(folder / "merged.exr").rgba, denoised.rgba);
}

TEST_F(Denoiser, CleansAlphaAndSpillsNoLight) {
    const auto picture = [&](const std::string& arguments) {
        rendered("gem.gltf", "--size 48x48 --env 1,1,1 --ground --transparent " + arguments);
        return readImage(folder / "out.exr");
    };
    const Image truth = picture("--spp 256 --seed 1");
    const Image noisy = picture("--spp 4");
    const Image denoised = picture("--spp 4 --denoise");
    double before = 0;
    double after = 0;
    for (size_t i = 0; i < truth.rgba.size(); i += 4) {
        before += std::pow(noisy.rgba[i + 3] - truth.rgba[i + 3], 2);
        after += std::pow(denoised.rgba[i + 3] - truth.rgba[i + 3], 2);
    }
    EXPECT_LT(after, before / 4);
    for (size_t row = 0; row < 48; ++row) EXPECT_EQ(denoised.rgba[4 * 48 * row], 0) << row;
    EXPECT_EQ(denoised.rgba[4 * (48 * 24 + 24) + 3], 1);
}

// A few rays pass a glowing veil, and then two emitters that add up past the range of floats.
TEST_F(Denoiser, NonFiniteSamplesLeaveNoMark) {
    folder.write("veil.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}],
      "nodes": [{"mesh": 0}, {"mesh": 1, "translation": [0, 0, -0.1]},
                {"mesh": 1, "translation": [0, 0, -0.2]}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
                 {"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}],
      "materials": [
        {"emissiveFactor": [1, 1, 1], "alphaMode": "BLEND",
         "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 0.98]}},
        {"emissiveFactor": [1, 1, 1],
         "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0},
         "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3e38},
                        "KHR_materials_transmission": {"transmissionFactor": 1}}}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "buffers": [{"uri": "lamp.bin", "byteLength": 36}]})");
    const std::string view =
        "--eye 0.3,0.3,1 --target 0.3,0.3,0 --fov 5 --bounces 0 --size 32x32 --spp 16 --denoise";
    EXPECT_THAT(render("veil.gltf", view).err, testing::HasSubstr("non-finite samples"));
    const Image veiled = readImage(folder / "out.exr");

    std::string scene = folder.read("veil.gltf");
    folder.write("solid.gltf", scene.replace(scene.find("BLEND"), 5, "OPAQUE"));
    rendered("solid.gltf", view);
    EXPECT_THAT(veiled.rgba,
                testing::Pointwise(testing::FloatNear(1e-5f), readImage(folder / "out.exr").rgba));
}

TEST_F(Denoiser, ABatchGivesWhatRenderDoes) {
    ASSERT_EQ(batch("gem.gltf --denoise --format exr").status, 0);
    EXPECT_EQ(pixelsOf("out/gem/0000.exr"), rendered("gem.gltf", "--size 16x12 --spp 2 --denoise"));
}

}  // namespace
}  // namespace raypool::test
