#include <sys/stat.h>

#include "faults/faults.hpp"

namespace raypool::test {
namespace {

const std::string kTiny = " --device reference --size 8x6 --spp 1 --env 1,1,1 --aov depth ";
const std::string kNoSpace = "cannot write [^\n]*: No space left on device";

TEST_F(Faults, AFullDiskLeavesEachFileOfARenderOrAMergeWholeOrAbsent) {
    run("render gem.gltf -o a.exr" + kTiny);
    run("render gem.gltf -o b.exr --first-sample 1" + kTiny);
    for (const std::string& command :
         {"render gem.gltf -o out/a.png --stats out/stats.json" + kTiny,
          std::string("merge a.exr b.exr -o out/a.png")}) {
        const Files whole = unbroken(command);
        sweep("disk", 1, command, [&](const Outcome& outcome) {
            expectError(outcome, 2, kNoSpace);
            expectNothingWrong(outcome, whole);
            EXPECT_FALSE(exists(folder / "out/stats.json")) << "it is written last";
        });
    }
}

TEST_F(Faults, AFullDiskEndsABatchWhichThenGoesOn) {
    const std::string command =
        "batch gem.gltf wall.obj -o out --turntable 2 --stats out/stats.json" + kTiny;
    const Files whole = unbroken(command);
    for (const auto& [fault, stride] : {std::pair("disk", 3), {"disk+", 7}}) {
        sweep(fault, stride, command, [&](const Outcome& outcome) {
            expectError(outcome, 2, kNoSpace);
            expectNothingWrong(outcome, whole);
            EXPECT_FALSE(exists(folder / "out/.batch/drafts-0-of-1"));
            const std::string log = folder.read("out/status-0-of-1.jsonl");
            EXPECT_THAT(log, testing::Not(testing::HasSubstr("\"failed\"")));
            EXPECT_THAT(log, testing::Not(testing::ContainsRegex("[^\n]\\{\"version")))
                << "a line that was cut short spoils the next";
            expectASecondRunCompletes(command, whole);
        });
    }
}

// Only the checkpoint passes the limit on file sizes.
TEST_F(Faults, ACheckpointThatDoesNotFitCostsNeitherThePictureNorTheLastOne) {
    const std::string command = "render gem.gltf -o out/a.png --checkpoint out/c" + kClay;
    const std::string longer = command + "--spp 9 --checkpoint-every 0";
    const std::string picture = unbroken(longer).at("a.png");
    remove(folder / "out/c");
    const std::string earlier = unbroken(command).at("c");

    const Outcome outcome = run(longer, "prlimit --fsize=" + std::to_string(earlier.size() - 1));
    expectError(outcome, 2, "cannot write 'out/c': File too large");
    EXPECT_THAT(outcome.err, testing::HasSubstr("warning: cannot write 'out/c'"));
    EXPECT_TRUE(results() == (Files{{"a.png", picture}, {"c", earlier}}));
}

TEST_F(Faults, TheCheckpointKeepsTheSamplesOfAPictureThatDoesNotFit) {
    const std::string command = "render gem.gltf --checkpoint out/c" + kClay;
    std::filesystem::create_symlink("/dev/full", folder / "full.png");
    expectError(run(command + "-o full.png"), 2, kNoSpace);
    EXPECT_THAT(run(command + "-o a.png").err, testing::HasSubstr("resuming at 3 spp"));
}

TEST_F(Faults, AResultThatCannotBePrintedIsAnError) {
    for (const char* command :
         {"info gem.gltf", "info gem.gltf --json", "compare tile.png tile.png", "devices",
          "--version", "render --help"}) {
        SCOPED_TRACE(command);
        expectError(run(command + std::string(" >/dev/full")), 2, kNoSpace);
    }
}

TEST_F(Faults, ALogThatIsFullClosedOrUnreadStopsNothing) {
    const std::string command = "batch gem.gltf -o out" + kTiny;
    const Files whole = unbroken(command);
    ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
    for (const char* redirection : {"2>/dev/full", "2>&-", "3<>pipe 2>pipe 3<&-"}) {
        SCOPED_TRACE(redirection);
        remove_all(folder / "out");
        expectASecondRunCompletes(command + redirection, whole);
        EXPECT_THAT(folder.read("out/status-0-of-1.jsonl"),
                    testing::Not(testing::HasSubstr("raypool: ")));
    }
}

}  // namespace
}  // namespace raypool::test
