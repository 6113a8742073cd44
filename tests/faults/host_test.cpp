// The sweeps use the reference renderer, since lavapipe itself crashes or hangs when it is refused
// memory or a thread.
#include <ImfThreading.h>
#include <pthread.h>
#include <sys/resource.h>

#include <system_error>

#include "faults/faults.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

const std::string kOnHost = " --device reference --size 48x32 --spp 1 --env 1,1,1 --aov depth ";
const std::string kHostRender = "render tile.obj -o out/a.png --stats out/stats.json" + kOnHost;
const std::string kHostBatch = "batch gem.gltf tile.obj -o out --turntable 2" + kOnHost;
const std::string kHostMerge = "merge a.exr b.exr -o out/all.png";

class HostFaults : public Faults, public testing::WithParamInterface<std::string> {
protected:
    // With more than three cores, TBB's threads start one another while the work goes on.
    HostFaults() {
        if (ofThreads) ::setenv("FAULT_CORES", "8", 1);
    }
    ~HostFaults() override { ::unsetenv("FAULT_CORES"); }

    const bool ofThreads = GetParam().starts_with("thread");

    // Each run recovers, or says what ran out.
    void sweepExhaustion(const std::string& command, int stride) {
        const Files whole = unbroken(command);
        const bool isBatch = command.starts_with("batch");
        sweep(GetParam(), ofThreads ? 1 : stride, command, [&](const Outcome& outcome) {
            expectNothingWrong(outcome, whole);
            if (outcome.status == 0) return;
            const std::string cause = ofThreads ? "thread" : "out of memory";
            if (isBatch && outcome.status == 1) {
                EXPECT_THAT(outcome.err, testing::ContainsRegex("failed: [^\n]*" + cause));
            } else {
                expectError(outcome, 3, cause);
            }
            if (isBatch) expectASecondRunCompletes(command, whole);
        });
    }
};

TEST_P(HostFaults, Render) {
    sweepExhaustion(kHostRender, 1);
}

TEST_P(HostFaults, Batch) {
    sweepExhaustion(kHostBatch, 7);
}

TEST_P(HostFaults, Merge) {
    run("render tile.obj -o a.exr" + kOnHost);
    run("render tile.obj -o b.exr --first-sample 1" + kOnHost);
    sweepExhaustion(kHostMerge, 3);
}

INSTANTIATE_TEST_SUITE_P(Exhausted, HostFaults,
                         testing::Values("malloc", "malloc+", "thread", "thread+"));

TEST_F(Faults, TheDeviceOpensWithoutAThreadOfItsOwn) {
    const std::string command = "render gem.gltf -o out/a.exr" + kClay;
    const Files whole = unbroken(command);
    const Outcome outcome = run(command, injecting("thread:1"));
    EXPECT_TRUE(exists(folder / "struck"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    expectNothingWrong(outcome, whole);
}

// Stacks become so large that only one fits. The exit status is the size of OpenEXR's pool.
[[noreturn]] void writeExrWithRoomForOneThread(const std::filesystem::path& file) {
    constexpr size_t kStackBytes = size_t{2} << 30;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    pthread_setattr_default_np(&attributes);
    const rlimit space{2 * kStackBytes, 2 * kStackBytes};
    setrlimit(RLIMIT_AS, &space);
    const Image pixel{1, 1, {1, 2, 3, 1}};
    try {
        writeImage(file, pixel);
    } catch (const std::system_error&) {
        writeImage(file, pixel);
    }
    std::filesystem::remove_all(file.parent_path());
    std::exit(Imf::globalThreadCount());
}

TEST_F(Faults, ExrsPoolStaysSoundWhenItsSecondThreadCannotStart) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");  // a new process, with no pool yet
    EXPECT_EXIT(writeExrWithRoomForOneThread(folder / "a.exr"), testing::ExitedWithCode(1), "");
}

TEST_F(Faults, APictureTooLargeForTheMemoryAllowedIsRefused) {
    expectError(run(kHostRender + "--size 16000x16000", "prlimit --data=1000000000"), 3,
                "out of memory");
    EXPECT_TRUE(results().empty());
}

}  // namespace
}  // namespace raypool::test
