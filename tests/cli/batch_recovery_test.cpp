#include <fmt/core.h>

#include <csignal>

#include "cli/program.hpp"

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

// The fixture has the first of two pictures, and an exposure that is not the one to choose today.
TEST_F(Program, AStoredBatchGoesOnWithItsRecordedLook) {
    copyFixture("batch-2");
    const std::string job = "wall.obj --size 4x3 --turntable 2 --azimuth 0 --env 0.5,0.5,0.5 ";
    EXPECT_THAT(batch(job + "-o batch-2 --quiet=false").err, HasSubstr("; 1 were there already"));
    batch(job + "--exposure -2");
    EXPECT_EQ(folder.read("batch-2/wall/0001.png"), folder.read("out/wall/0001.png"));
}

}  // namespace
}  // namespace raypool::test
