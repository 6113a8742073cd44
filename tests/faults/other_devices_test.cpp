// lavapipe, disguised as the devices that cannot be had.
#include <fmt/core.h>

#include "faults/faults.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using testing::HasSubstr;

const std::string kGem = "render gem.gltf -o out/a.exr" + kClay;

// As in layer/disguise.hpp.
std::string disguisedAs(const std::string& device) {
    return injecting("none") + " DISGUISE=" + device + " ";
}

TEST_F(Faults, UnderSlurmACardOfAnyMakeIsTaken) {
    for (const auto& [vendor, own] :
         {std::pair("0x1002", "ROCR_VISIBLE_DEVICES"), {"0x8086", "ZE_AFFINITY_MASK"}}) {
        const std::string card = disguisedAs(fmt::format("type=2,vendor={}", vendor));
        const Outcome outcome = run(kGem + "--device gpu", card + "CUDA_VISIBLE_DEVICES=0");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        expectError(run(kGem, card + own + "=1"), 3, own + std::string(" names GPU 1"));
    }
}

TEST_F(Faults, NoFmaIsLeftToTheDriversChoice) {
    const std::optional<Outcome> outcome = runWith("fma:1+", kGem + "--tree device");
    ASSERT_TRUE(outcome);
    EXPECT_EQ(outcome->status, 0) << outcome->err;
}

TEST_F(Faults, SwiftShaderIsRefusedWithTheReason) {
    const std::string swiftShader = disguisedAs("driver=10");
    expectError(run(kGem, swiftShader), 3, "SwiftShader's compiler crashes");
    EXPECT_THAT(run("devices", swiftShader).out, HasSubstr("unusable: SwiftShader"));
}

// At their usual sizes, the slots alone would take 9 MiB. The queue takes 16.
TEST_F(Faults, PassesAndSlotsShrinkToWhatIsFreeAndGiveTheSamePicture) {
    const std::string command =
        "render lamp.gltf -o out/a.exr --size 32x32 --spp 32 --bounces 1 --env 0,0,0 --tree host";
    const auto pictureOn = [&](const std::string& device) {
        const Outcome outcome = run(command, disguisedAs(device));
        EXPECT_EQ(outcome.status, 0) << device << ": " << outcome.err;
        return pixelsOf("out/a.exr");
    };
    const std::string roomy = pictureOn("type=2,heap=4096");
    EXPECT_TRUE(pictureOn("type=2,heap=4096,taken=4074") == roomy);
    EXPECT_TRUE(pictureOn("type=1,heap=22") == roomy) << "with no budget to ask";
}

TEST_F(Faults, ASceneThatCannotFitIsRefusedWithItsSize) {
    constexpr uint32_t kSide = 2560;  // 25 MiB
    writeImage(folder / "tile.png",
               {kSide, kSide, std::vector<float>(size_t{4} * kSide * kSide, 1)});
    const std::string command = "render tile.obj -o out/a.exr --size 4x4 --spp 1 --env 1,1,1";
    expectError(run(command, disguisedAs("type=2,heap=4096,taken=4076")), 3,
                "out of memory: the scene needs at least 26 MiB, and .* has 20 MiB to give, of its "
                "4096");
    // Here the estimate lets it begin.
    expectError(
        run(command, disguisedAs("type=1,heap=30")), 3,
        "the scene's textures: the device is out of memory; the scene needs at least 26 MiB");
    EXPECT_TRUE(results().empty());
}

}  // namespace
}  // namespace raypool::test
