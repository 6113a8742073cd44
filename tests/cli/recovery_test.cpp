#include <fmt/core.h>

#include <csignal>

#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using testing::HasSubstr;

TEST_F(Program, AResumedRenderEqualsAnUnbrokenOne) {
    const std::string job =
        "render wall.obj --size 8x6 --aov normal,depth --first-sample 3 --stats s.json ";
    start(job + "-o out.exr --time 1e6 --checkpoint c --checkpoint-every 0");
    awaitFile("c");
    sendSignal(SIGKILL);
    finish();
    start(job + "-o out.exr --time 1e6 --checkpoint c");
    awaitMessage("resuming at");
    sendSignal(SIGTERM);
    ASSERT_EQ(finish().status, 128 + SIGTERM);

    const std::string stats = folder.read("s.json");
    const int samples =
        std::stoi(stats.substr(stats.find(':', stats.find("samples_per_pixel")) + 1));
    const std::string more = fmt::format("--spp {} ", samples + 5);
    EXPECT_THAT(run(job + more + "-o out.exr --checkpoint c").err,
                HasSubstr(fmt::format("resuming at {} spp", samples)));
    run(job + more + "-o whole.exr");
    EXPECT_EQ(folder.read("out.exr"), folder.read("whole.exr"));
}

TEST_F(Program, ANoiseLevelEndsARenderAtTheSameBytesWhenResumed) {
    const std::string job = "render wall.obj --size 8x6 --noise 0.03 --stats s.json --quiet ";
    EXPECT_THAT(run(job + "-o out.exr --spp 100 --checkpoint c").err,
                HasSubstr("still above the noise level"));
    EXPECT_EQ(run(job + "-o out.exr --checkpoint c").status, 0);
    EXPECT_EQ(run(job + "-o whole.exr").status, 0);
    EXPECT_THAT(folder.read("s.json"), HasSubstr("\"unfinished_pixels\": 0,"));
    EXPECT_EQ(folder.read("out.exr"), folder.read("whole.exr"));
    expectOneLine(run("merge out.exr -o merged.exr"), 2, "neither --noise nor --denoise");
}

// The fixtures were written by the first release of each format. When one stops being read, change
// that format's version and add a fixture of the new one.
const std::string kFixtureJob =
    "wall.obj --size 2x1 --eye 0,0,1 --target 0,0,0 --env 1,1,1 --clay 0.5 --sampling bsdf "
    "--quiet ";

TEST_F(Program, AStoredCheckpointResumesAndABadOneIsLeftUntouched) {
    copyFixture("checkpoint-1");
    const std::string good = folder.read("checkpoint-1");
    const std::string job = "render " + kFixtureJob + "-o out.exr --checkpoint c ";
    const auto expectRefused = [&](const std::string& bytes, const std::string& arguments,
                                   const std::string& words) {
        folder.write("c", bytes);
        expectOneLine(run(job + arguments), 2, words);
        EXPECT_EQ(folder.read("c"), bytes);
        EXPECT_FALSE(exists(folder / "out.exr"));
    };
    expectRefused(good.substr(0, good.size() - 1), "", "damaged or cut short");
    expectRefused("my notes", "", "not a checkpoint");
    expectRefused(good, "--bounces 3", "--bounces is 3, but was 12");
    expectRefused(good, "--spp 3", "holds 4 samples already");
    ASSERT_EQ(run(job + "--spp 6").status, 0);
    EXPECT_NEAR(readImage(folder / "out.exr").rgba[0], 0.5, 1e-5);

    remove(folder / "out.exr");
    folder.write("wall.obj", folder.read("wall.obj") + "f 1 2 3\n");
    expectRefused(good, "", "the scene's content is");
}

TEST_F(Program, AStoredPartMergesWithANewOne) {
    copyFixture("part-1.exr");
    rendered(kFixtureJob, "--size 2x1 --first-sample 4");
    expectOneLine(run("merge part-1.exr out.exr -o all.exr"), 0, "8 spp");
}

TEST_F(Program, MergedPartsAreTheWholePicture) {
    const std::string job = "--aov normal,depth --transparent ";
    rendered("gem.gltf", job + "-o a.exr --spp 3");
    rendered("gem.gltf", job + "-o b.exr --spp 8 --first-sample 3");
    rendered("gem.gltf", job + "-o c.exr --spp 5 --first-sample 11");
    rendered("gem.gltf", job + "--spp 16");
    expectOneLine(run("merge c.exr a.exr -o ac.exr"), 0, "8 spp");
    expectOneLine(run("merge ac.exr b.exr -o all.png --background 1,1,1"), 0, "16 spp");
    EXPECT_EQ(readImage(folder / "all.png").rgba[0], 1);
    run("merge ac.exr b.exr -o all.exr");
    const Image merged = readImage(folder / "all.exr");
    const Image whole = readImage(folder / "out.exr");
    EXPECT_THAT(merged.rgba, testing::Pointwise(testing::FloatNear(1e-6f), whole.rgba));
    EXPECT_EQ(merged.channels.at(0).values, whole.channels.at(0).values) << "depth";
    EXPECT_THAT(merged.channels.at(1).values,
                testing::Pointwise(testing::FloatNear(1e-6f), whole.channels.at(1).values));

    expectOneLine(run("merge ac.exr out.exr -o no.exr"), 2, "overlap those of ac.exr, at 11 to 15");
    expectOneLine(run("merge a.exr a.exr -o no.exr"), 2, "overlap");
    expectOneLine(run("merge a.exr all.png -o no.exr"), 2, "does not say which samples");
    expectOneLine(run("merge a.exr b.exr -o a.png"), 2, "would overwrite a part");
    for (const char* option :
         {"--bounces 2", "--azimuth 31", "--size 6x8", "--variant Red", "--seed 1"}) {
        rendered("gem.gltf", job + "--first-sample 3 " + option);
        expectOneLine(run("merge a.exr out.exr -o no.exr"), 2, "settings are unlike");
    }
    EXPECT_FALSE(exists(folder / "no.exr"));
}

}  // namespace
}  // namespace raypool::test
