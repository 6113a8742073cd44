#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using testing::HasSubstr;

// Release 0.1 wrote all of fixtures/renders-0.1 but the two scenes. export.gltf has a sun as
// Blender exports it, and glass.gltf is solid glass.
class StoredWork : public Program {
protected:
    StoredWork() { copy(std::filesystem::path(RAYPOOL_FIXTURES) / "renders-0.1", folder.path()); }

    std::string succeed(const std::string& arguments) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.err;
        return outcome.err;
    }

    nlohmann::json stats() const { return nlohmann::json::parse(folder.read("s.json")); }

    // No file may change.
    void expectRefused(const std::string& arguments, const std::string& words) {
        const auto before = filesBelow(".");
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, testing::ContainsRegex(words));
        EXPECT_TRUE(filesBelow(".") == before) << arguments;
    }

    const std::string exported = "render export.gltf --size 4x3 --spp 4 --aov depth ";
    const std::string glass = "render glass.gltf --size 4x3 --spp 4 --env 1,1,1 ";
};

TEST_F(StoredWork, AnOldCheckpointWithAovsOpensThoughItHasNoGuides) {
    succeed(
        "render export.gltf --size 4x3 --spp 4 --aov basecolor,normal --checkpoint guided.ckpt "
        "-o again.exr");
    const Image again = readImage(folder / "again.exr");
    const Image first = readImage(folder / "guided.exr");
    EXPECT_EQ(again.rgba, first.rgba);
    EXPECT_TRUE(
        std::ranges::equal(again.channels, first.channels, {}, &Channel::values, &Channel::values));
}

TEST_F(StoredWork, AnOldCheckpointGivesItsPictureAndGoesOnUnderItsOwnLight) {
    const std::string job =
        exported + "-o export.png --exposure -9 --checkpoint export.ckpt --stats s.json ";
    const std::string png = folder.read("export.png");
    expectRefused(job + "--exposure -8", "not an unedited AOV file");
    succeed(job);  // which knows the old EXR by the PNG
    EXPECT_EQ(folder.read("export.png"), png);

    for (const char* samples : {"--spp 6", "--spp 8"}) {
        EXPECT_THAT(succeed(job + samples), HasSubstr("resuming"));
        EXPECT_EQ(stats()["light_scale"], 1);
        EXPECT_EQ(stats()["env"], "0,0,0");
    }
    EXPECT_THAT(folder.read("export.ckpt"), testing::StartsWith("raypool checkpoint 2\n"));
    expectRefused(job + "--spp 9 --light-scale 2", "--light-scale is 2, but was 1");
    expectRefused(job + "--spp 9 --near 1", "--near is 1");
}

TEST_F(StoredWork, AnOldPictureThatIsNowCorrectedIsGivenButNeverMixed) {
    const std::string job = glass + "--checkpoint glass.ckpt -o out.exr ";
    expectRefused(job + "--spp 5", "corrected .*glass.*--spp 4 writes that picture");
    expectRefused(job + "--bounces 3", "--bounces is 3, but was 12");
    const std::string checkpoint = folder.read("glass.ckpt");
    succeed(job);
    EXPECT_EQ(pixelsOf("out.exr"), pixelsOf("glass.exr"));
    EXPECT_EQ(folder.read("glass.ckpt"), checkpoint);

    succeed("merge glass.exr -o again.exr");
    EXPECT_EQ(pixelsOf("again.exr"), pixelsOf("glass.exr"));
    succeed(glass + "-o new.exr --first-sample 4 --device reference");
    for (const char* parts : {"glass.exr new.exr", "new.exr out.exr", "again.exr new.exr"}) {
        expectRefused(fmt::format("merge {} -o all.exr", parts), "corrected .*glass");
    }
}

TEST_F(StoredWork, AnOldPartMergesWithANewOneOfTheSameLight) {
    const std::string job = exported + "-o new.exr --first-sample 4 --device reference ";
    succeed(job + "--light-scale 1 --env 0,0,0");
    EXPECT_THAT(succeed("merge export.exr new.exr -o all.exr"), HasSubstr("8 spp"));
    EXPECT_EQ(readImage(folder / "all.exr").attributes["raypoolRelease"], "0.2");
    succeed(job + "--env 0,0,0");
    expectRefused("merge export.exr new.exr -o no.exr", "--light-scale is 0.00146.*but was 1");
}

TEST_F(StoredWork, MergeShowsPartsAsRenderWould) {
    for (const std::string options : {"--light-scale 1 ", "--exposure 2 --tonemap agx "}) {
        const std::string job = exported + "--device reference " + options;
        succeed(job + "-o whole.png --stats s.json");
        EXPECT_NE(stats()["exposure"], 0);
        succeed(job + "-o part.exr");
        succeed("merge part.exr -o merged.png");
        EXPECT_EQ(folder.read("merged.png"), folder.read("whole.png"));
        EXPECT_EQ(pixelsOf("part.exr"), pixelsOf("whole.exr"));
        succeed("merge part.exr -o merged.png --exposure 0");
        EXPECT_NE(folder.read("merged.png"), folder.read("whole.png"));
    }
    EXPECT_THAT(stats()["chosen"],
                testing::ElementsAre("--env", "--env-strength", "--light-scale"));
    EXPECT_GT(stats()["seconds"]["look"], 0);
}

TEST_F(StoredWork, AnOldViewKeepsItsLightAndAHandWrittenFileGetsTodays) {
    const std::string view = folder.read("export-001.toml");
    const auto scaleOf = [&](const std::string& text) -> double {
        folder.write("a.toml", text);
        succeed("render --config a.toml -o a.png --device reference --stats s.json");
        return stats()["light_scale"];
    };
    EXPECT_EQ(scaleOf(view), 1);
    EXPECT_EQ(stats()["exposure"], -9);
    EXPECT_TRUE(stats()["env"] == "0,0,0" && stats()["env_strength"] == 1);
    EXPECT_EQ(scaleOf(view.substr(view.find('\n'))), 1) << "without its heading";
    EXPECT_EQ(scaleOf(view + "light_scale = 2"), 2);
    EXPECT_NEAR(scaleOf(view + "view-version = 2"), 1 / 683.0, 1e-6);
    EXPECT_NEAR(scaleOf("input = 'export.gltf'\nsize = '4x3'\nspp = 1"), 1 / 683.0, 1e-6);
}

TEST_F(StoredWork, ANewerFormatIsRefusedAsSuch) {
    folder.write("a.toml", "a-new-key = 1\nview-version = 3");
    expectRefused("render --config a.toml", "a newer raypool saved this view");
    folder.write("c", "raypool checkpoint 3\nand whatever that format holds");
    expectRefused(exported + "-o a.exr --checkpoint c", "probably a newer one");
    Image part = readImage(folder / "glass.exr");
    part.attributes["raypoolVersion"] = "3";
    writeImage(folder / "glass.exr", part);
    expectRefused("merge glass.exr -o a.exr", "probably a newer one");
}

TEST_F(StoredWork, NearHidesWhatIsNearerAndPartsMustAgreeOnIt) {
    const std::string job = "--eye 0,0,2 --target 0,0,0 --fov 10 --env 1,1,1 ";
    rendered("wall.obj", job + "--near 1.9 -o a.exr");
    rendered("wall.obj", job + "--near 2.1 --first-sample 4");
    EXPECT_LT(readImage(folder / "a.exr").rgba[0], 0.99);
    EXPECT_EQ(readImage(folder / "out.exr").rgba[0], 1);
    expectRefused("merge a.exr out.exr -o no.exr", "--near is 2.1, but was 1.9");
}

}  // namespace
}  // namespace raypool::test
