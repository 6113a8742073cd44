#include <fmt/core.h>

#include <csignal>

#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

const std::string kStatus = "out/status-0-of-1.jsonl";

TEST_F(Program, ShardsAndKilledRunsGiveTheFilesOfOneRun) {
    const std::string job =
        "gem.gltf wall.obj --sphere 24 --elevation 0:60 --aov depth --exposure auto --spp 32 ";
    const auto filesOf = [&](const std::string& out) {
        return std::pair(filesBelow(out + "/gem"), filesBelow(out + "/wall"));
    };
    ASSERT_EQ(batch(job + "-o one").status, 0);
    ASSERT_EQ(filesBelow("one/gem").size(), 49);

    for (const int count : {2, 3}) {  // by scenes, then by views
        for (int index = 0; index < count; ++index) {
            ASSERT_EQ(
                batch(job + fmt::format("-o {1} --shard {0}/{1} --stats s.json", index, count))
                    .status,
                0);
            EXPECT_THAT(folder.read("s.json"),
                        HasSubstr(fmt::format("\"pictures\": {},", 48 / count)));
        }
        EXPECT_TRUE(filesOf(std::to_string(count)) == filesOf("one")) << count;
    }

    int next = 0;
    for (const int number : {SIGKILL, SIGTERM, SIGKILL}) {
        const auto name = [&] {
            return fmt::format("out/{}/{:04}.png", next < 24 ? "gem" : "wall", next % 24);
        };
        while (next < 47 && exists(folder / name())) ++next;
        start("batch -o out --device reference --size 16x12 " + job);
        awaitFile(name());
        sendSignal(number);
        EXPECT_EQ(finish().status, number == SIGKILL ? -SIGKILL : 128 + number);
    }
    ASSERT_EQ(batch(job).status, 0);
    EXPECT_TRUE(filesOf("out") == filesOf("one"));
}

TEST_F(Program, ABatchRunAgainDoesOnlyWhatIsMissing) {
    const std::string job = "gem.gltf --turntable 3 --aov depth --quiet=false";
    batch(job);
    const auto whole = filesBelow("out/gem");
    const auto written = last_write_time(folder / "out/gem/0000.png");
    expectOneLine(batch(job), 0, "; 3 were there already");
    remove(folder / "out/gem/0001.exr");
    EXPECT_THAT(batch(job).err, ContainsRegex("wrote 1 pictures .*; 2 were there"));
    remove(folder / "out/gem/transforms.json");
    batch(job);
    EXPECT_EQ(filesBelow("out/gem"), whole);
    EXPECT_EQ(last_write_time(folder / "out/gem/0000.png"), written);
}

TEST_F(Program, ChangedOptionsAndScenesAreNeverMixedIn) {
    ASSERT_EQ(batch("lamp.gltf").status, 0);
    const auto whole = filesBelow("out");
    for (const std::string option :
         {"--spp 3", "--seed 1", "--size 4x4", "--turntable 2", "--env 1,1,1", "--sun 0,0,1",
          "--exposure 1", "--tonemap agx", "--format exr", "--aov id", "--clay 1", "--fov 9",
          "--ground", "--normalize cube", "--f-stop 2", "--background 1,1,1", "--frames 0:1",
          "--clamp 1", "--camera 1"}) {
        expectOneLine(batch("lamp.gltf " + option), 2, option.substr(0, option.find(' ')) + " is ");
    }
    EXPECT_EQ(filesBelow("out"), whole);

    const auto pictures = filesBelow("out/lamp");
    folder.write("lamp.bin", folder.read("lamp.bin").replace(0, 1, "x"));
    const Outcome changed = batch("lamp.gltf gem.gltf");
    EXPECT_EQ(changed.status, 1);
    EXPECT_THAT(changed.err,
                HasSubstr("the scene has changed since its pictures were made; remove out/lamp"));
    EXPECT_EQ(filesBelow("out/lamp"), pictures);
    remove_all(folder / "out/lamp");
    EXPECT_EQ(batch("lamp.gltf gem.gltf").status, 0);

    folder.write("out/wall/0000.png", "another program's");
    EXPECT_THAT(batch("wall.obj").err, HasSubstr("pictures that this batch did not make"));
    rename(folder / "out/wall/0000.png", folder / "out/wall/transforms.json");
    EXPECT_THAT(batch("wall.obj").err, HasSubstr("transforms.json that this batch did not make"));
    EXPECT_EQ(folder.read("out/wall/transforms.json"), "another program's");
}

TEST_F(Program, ABadSceneFailsAloneAndABlankPictureIsNoted) {
    folder.write("cut.gltf", folder.read("lamp.gltf").substr(0, 200));
    EXPECT_EQ(batch("cut.gltf gem.gltf gone.glb wall.obj --env 0,0,0").status, 1);
    for (const char* line :
         {R"("failed","scene":"cut.gltf"[^}]*"reason":"cut.gltf)",
          R"("failed","scene":"gone.glb"[^}]*No such file)",
          R"("blank","scene":"gem.gltf"[^}]*"0000.png","reason":"nearly all black)",
          R"("done","scene":"wall.obj")"}) {
        EXPECT_THAT(folder.read(kStatus), ContainsRegex(line));
    }
    EXPECT_FALSE(exists(folder / "out/cut"));
}

TEST_F(Program, AFullDiskEndsTheBatchAndBlamesNoScene) {
    const std::string job =
        "batch gem.gltf -o out --device reference --size 64x64 --spp 1 --format exr --quiet";
    for (int i = 0; i < 2; ++i)
        expectOneLine(run(job, "prlimit --fsize=4000"), 2, "File too large");
    EXPECT_EQ(run(job).status, 0);
}

TEST_F(Program, ASceneThatTwiceEndedTheProcessIsSkippedUntilAsked) {
    const std::string job = "gem.gltf wall.obj --time 1 --spp 1e9 ";
    for (int i = 0; i < 2; ++i) {
        start("batch -o out --device reference --size 16x12 " + job);
        awaitMessage("rendering on");
        if (i == 0) awaitFile("out/gem/transforms.json");
        sendSignal(SIGKILL);
        finish();
    }
    const Outcome third = batch(job);
    EXPECT_EQ(third.status, 1);
    EXPECT_THAT(third.err, HasSubstr("gem.gltf: skipped"));
    EXPECT_TRUE(exists(folder / "out/wall/0000.png")) << "it was only being loaded meanwhile";
    EXPECT_FALSE(exists(folder / "out/gem/0000.png"));
    EXPECT_EQ(batch(job + "--retry-failed").status, 0);
    EXPECT_TRUE(exists(folder / "out/gem/0000.png"));
}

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

TEST_F(Program, AStoredBatchGoesOn) {
    copyFixture("batch-1");
    const std::string job = "batch " + kFixtureJob + "-o batch-1 --spp 4 --device reference ";
    const Outcome outcome = run(job + "gem.gltf");
    EXPECT_THAT(outcome.err, HasSubstr("gem.gltf: skipped"));
    EXPECT_THAT(outcome.err, ContainsRegex("wrote 0 pictures .*; 1 were there already"));
    EXPECT_EQ(batch("wall.obj --poses batch-1/wall/transforms.json").status, 0);

    std::string manifest = folder.read("batch-1/manifest.json");
    folder.write("batch-1/manifest.json", manifest.replace(manifest.find('1'), 1, "2"));
    expectOneLine(run(job), 2, "manifest.json: it is from another version");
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
