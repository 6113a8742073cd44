#include <gmock/gmock.h>

#include <cstdlib>
#include <numeric>

#include "core/scratch.hpp"
#include "gpu/choose_adapter.hpp"
#include "gpu/queue.hpp"

namespace raypool::test {
namespace {

constexpr uint32_t kAdd[] = {
#include "spirv/add.inc"
};

// Vulkan lists the two NVIDIA cards against their bus order.
std::vector<gpu::Adapter> server() {
    return {
        {.info = {0, "llvmpipe", "00-0", "software"}},
        {.info = {1, "NVIDIA B", "bb-2", "discrete", "", "", 80},
         .busAddress = 9,
         .isNvidia = true},
        {.info = {2, "NVIDIA A", "aa-1", "discrete", "", "", 40},
         .busAddress = 3,
         .isNvidia = true},
        {.info = {3, "Old Radeon", "cc-3", "discrete", "", "", 99, "it lacks Vulkan 1.2"}},
    };
}

std::string chosen(const std::string& selector, const std::optional<std::string>& granted = {}) {
    return gpu::chooseAdapter(server(), selector, granted).info.name;
}

TEST(ChooseAdapter, TakesTheBestUsableGpuOrTheOneNamed) {
    EXPECT_EQ(chosen("auto"), "NVIDIA B");
    EXPECT_EQ(chosen("0"), "llvmpipe");
    EXPECT_EQ(chosen("nvidia a"), "NVIDIA A");
    EXPECT_EQ(chosen("AA-1"), "NVIDIA A");
    EXPECT_THAT([] { chosen("radeon"); }, isRefused(ErrorCode::Device, "lacks Vulkan 1.2"));
    EXPECT_THAT([] { chosen("7"); }, isRefused(ErrorCode::Device, "no device '7'"));
}

TEST(ChooseAdapter, UsesTheGpuThatAJobWasGivenAndNeverSilentlyTheCpu) {
    EXPECT_EQ(chosen("auto", "0"), "NVIDIA A");
    EXPECT_EQ(chosen("auto", "1,0"), "NVIDIA B");
    EXPECT_EQ(chosen("gpu", "GPU-aa"), "NVIDIA A");
    EXPECT_EQ(chosen("auto", ""), "llvmpipe");
    EXPECT_THAT([] { chosen("gpu", ""); }, isRefused(ErrorCode::Device, "no usable GPU"));
    for (const char* unseen : {"2", "GPU-ff", "MIG-aa"}) {
        EXPECT_THAT([&] { chosen("auto", unseen); },
                    isRefused(ErrorCode::Device, "CUDA_VISIBLE_DEVICES"));
    }
}

TEST(Buffers, DataLargerThanTheStagingBufferComesBackWhole) {
    const gpu::Device device("auto");
    gpu::Queue queue(device);
    std::vector<uint32_t> words(5'000'003);
    std::iota(words.begin(), words.end(), 0);
    EXPECT_TRUE(queue.download<uint32_t>(queue.upload(words, "words")) == words);
    EXPECT_THAT([&] { return gpu::Buffer(device, uint64_t{1} << 40, "the moon"); },
                isRefused(ErrorCode::OutOfMemory, "for the moon"));
}

uint32_t addedTo100(const gpu::Device& device, uint32_t added) {
    gpu::Queue queue(device);
    const gpu::Buffer word = queue.upload(std::vector<uint32_t>{100}, "a word");
    const gpu::Kernel kernel(device, kAdd, {added});
    queue.submit([&](gpu::Commands& commands) { commands.dispatch(kernel, 1, word.address()); });
    return queue.download<uint32_t>(word)[0];
}

TEST(PipelineCache, KeepsVariantsApartAndOutlivesDamage) {
    const gpu::Device device("auto");
    const Scratch home;
    setenv("XDG_CACHE_HOME", home.path().c_str(), 1);
    EXPECT_EQ(addedTo100(device, 1), 101);
    const std::string file =
        "raypool" / std::filesystem::directory_iterator(home / "raypool")->path().filename();
    const std::string whole = home.read(file);
    EXPECT_EQ(addedTo100(device, 2), 102);
    EXPECT_EQ(addedTo100(device, 1), 101);

    for (const std::string& damaged : {std::string(), whole.substr(0, 20), "x" + whole.substr(1)}) {
        home.write(file, damaged);
        EXPECT_EQ(addedTo100(device, 1), 101);
        EXPECT_EQ(home.read(file).size(), whole.size());
        EXPECT_NE(home.read(file), damaged);
    }

    setenv("XDG_CACHE_HOME", home.write("not a folder", "").c_str(), 1);
    EXPECT_EQ(addedTo100(device, 3), 103);
    unsetenv("XDG_CACHE_HOME");
}

}  // namespace
}  // namespace raypool::test
