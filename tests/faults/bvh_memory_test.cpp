#include "faults/faults.hpp"

namespace raypool::test {
namespace {

class BvhMemory : public Faults {
protected:
    bool wasBuiltOn(const std::string& builder) const {
        return folder.read("out/stats.json").find(R"("tree": ")" + builder) != std::string::npos;
    }

    const std::string command =
        "render gem.gltf -o out/a.exr --stats out/stats.json --size 8x6 --spp 3 --clay 0.5 "
        "--env 1,1,1 --sampling bsdf --tree device";
    const Files whole = unbroken(command);
};

TEST_F(BvhMemory, ThatOtherProgramsHoldLeavesTheBuildToTheHost) {
    for (const auto& [fault, builder] : {std::pair("budget:1", "device"), {"budget:0", "host"}}) {
        const Outcome outcome = run(command, injecting(fault));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_TRUE(wasBuiltOn(builder)) << fault;
        expectNothingWrong(outcome, whole);
    }
}

TEST_F(BvhMemory, ThatRunsOutDuringTheBuildLeavesItToTheHost) {
    int fallbacks = 0;
    sweep("memory", 7, command, [&](const Outcome& outcome) {
        EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("the scene's BVH")));
        expectNothingWrong(outcome, whole);
        fallbacks += outcome.status == 0 && wasBuiltOn("host");
    });
    EXPECT_GE(fallbacks, 1) << "a build allocates nine times in a row";
}

}  // namespace
}  // namespace raypool::test
