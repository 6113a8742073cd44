#include "faults/faults.hpp"

namespace raypool::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

const std::string kRender = "render gem.gltf -o out/a.exr --stats out/stats.json" + kClay;
const std::string kBatch = "batch gem.gltf lamp.gltf wall.obj -o out --turntable 2" + kClay;

size_t countOf(const std::string& text, const std::string& words) {
    size_t count = 0;
    for (size_t at = 0; (at = text.find(words, at)) != std::string::npos; ++at) ++count;
    return count;
}

TEST_F(Faults, ALostDeviceEndsARenderHoweverItIsReported) {
    const Files whole = unbroken(kRender);
    for (const auto& [fault, stride] : {std::pair("submit", 13), {"wait", 17}, {"silent", 5}}) {
        sweep(fault, stride, kRender, [&](const Outcome& outcome) {
            expectError(outcome, 3, "the device was lost");
            expectNothingWrong(outcome, whole);
        });
    }
}

TEST_F(Faults, DeviceMemoryRunningOutEndsARenderAndSaysForWhat) {
    sweep("memory", 6, kRender, [&](const Outcome& outcome) {
        expectError(outcome, 3, "cannot allocate [0-9]+ MiB for .+: the device is out of memory");
        EXPECT_TRUE(results().empty());
    });
}

TEST_F(Faults, TheLastCheckpointOutlivesALostDevice) {
    const std::string command = kRender + "--checkpoint out/c --checkpoint-every 0";
    const Files whole = unbroken(command);
    int resumed = 0;
    sweep("silent", 7, command, [&](const Outcome& outcome) {
        expectError(outcome, 3, "the device was lost");
        if (!exists(folder / "out/c")) return;
        ++resumed;
        expectASecondRunCompletes(command, whole, "resuming at");
    });
    EXPECT_GT(resumed, 0);
}

TEST_F(Faults, APassingDeviceFaultCostsABatchOneScene) {
    const Files whole = unbroken(kBatch);
    for (const auto& [fault, stride] : {std::pair("silent", 17), {"memory", 11}}) {
        int survived = 0;
        sweep(fault, stride, kBatch, [&](const Outcome& outcome) {
            expectNothingWrong(outcome, whole);
            EXPECT_EQ(outcome.status, 1);
            EXPECT_THAT(outcome.err, ContainsRegex("failed: .*the device (was lost|is out of)"));
            EXPECT_EQ(countOf(folder.read("out/status-0-of-1.jsonl"), "\"done\""), 2);
            if (++survived == 1) expectASecondRunCompletes(kBatch, whole, "there already");
        });
    }
}

TEST_F(Faults, ALastingDeviceFaultEndsABatchAndBlamesNoLaterScene) {
    const Files whole = unbroken(kBatch);
    for (const auto& [fault, stride] : {std::pair("gone", 19), {"memory+", 7}}) {
        int kept = 0;
        sweep(fault, stride, kBatch, [&](const Outcome& outcome) {
            expectError(outcome, 3, "the device (was lost|is out of memory)");
            expectNothingWrong(outcome, whole);
            const std::string log = folder.read("out/status-0-of-1.jsonl");
            EXPECT_EQ(countOf(log, "\"failed\""), countOf(outcome.err, "failed: "));
            EXPECT_LE(countOf(log, "\"failed\""), 1);
            if (!exists(folder / "out/gem/0001.png") || ++kept > 1) return;
            expectASecondRunCompletes(kBatch, whole, "there already");
        });
        EXPECT_GT(kept, 0);
    }
}

TEST_F(Faults, ATraversalThatTheDeviceLacksEndsABatchAtOnce) {
    const Outcome outcome = run(kBatch + "--device reference --traversal driver");
    expectError(outcome, 3, "cannot use --traversal driver");
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("failed: ")));
}

// At this width lavapipe reports 32 lanes and runs 16.
TEST_F(Faults, AMisreportedSubgroupSizeGivesTheSamePicture) {
    const Files whole = unbroken(kRender);
    remove(folder / "out/a.exr");
    const Outcome outcome = run(kRender, "LP_NATIVE_VECTOR_WIDTH=1024");
    EXPECT_EQ(outcome.status, 0);
    expectNothingWrong(outcome, whole);
}

}  // namespace
}  // namespace raypool::test
