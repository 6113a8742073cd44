#include <gmock/gmock.h>

#include <cstdlib>
#include <map>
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
         .vendorId = gpu::kNvidia},
        {.info = {2, "NVIDIA A", "aa-1", "discrete", "", "", 40},
         .busAddress = 3,
         .vendorId = gpu::kNvidia},
        {.info = {3, "Old Radeon", "cc-3", "discrete", "", "", 99, "it lacks Vulkan 1.2"}},
    };
}

using Set = std::map<std::string, std::string>;

using Uuids = std::vector<std::string>;

gpu::Adapter choose(const std::vector<gpu::Adapter>& adapters, const Set& set,
                    const std::string& selector, const Uuids& seenByCuda) {
    const auto variables = [&](const char* name) {
        return set.contains(name) ? set.at(name).c_str() : nullptr;
    };
    return gpu::chooseAdapter(adapters, selector, variables, [&] { return seenByCuda; });
}

// On a machine without CUDA.
std::string chosenOf(const std::vector<gpu::Adapter>& adapters, const Set& set,
                     const std::string& selector = "auto") {
    return choose(adapters, set, selector, {}).info.name;
}

std::string chosen(const std::string& selector, const std::optional<std::string>& granted = {}) {
    return chosenOf(server(), granted ? Set{{"CUDA_VISIBLE_DEVICES", *granted}} : Set{}, selector);
}

TEST(ChooseAdapter, TakesTheBestUsableGpuOrTheOneNamed) {
    EXPECT_EQ(chosen("auto"), "NVIDIA B");
    EXPECT_EQ(chosen("0"), "llvmpipe");
    EXPECT_EQ(chosen("nvidia a"), "NVIDIA A");
    EXPECT_EQ(chosen("AA-1"), "NVIDIA A");
    EXPECT_THAT([] { chosen("radeon"); }, isRefused(ErrorCode::Device, "lacks Vulkan 1.2"));
    EXPECT_THAT([] { chosen("7"); }, isRefused(ErrorCode::Device, "no device '7'"));
}

TEST(ChooseAdapter, ACardThatCudaCannotSeeIsOpenedWithoutRayTracing) {
    std::vector<gpu::Adapter> adapters = server();
    for (gpu::Adapter& adapter : adapters) adapter.hasRayQueries = true;
    adapters[1].tracesThroughCuda = true;
    EXPECT_TRUE(choose(adapters, {}, "NVIDIA B", {"aa-1", "bb-2"}).tracesRays());
    EXPECT_FALSE(choose(adapters, {}, "NVIDIA B", {"aa-1"}).tracesRays());
    EXPECT_FALSE(choose(adapters, {}, "auto", {}).tracesRays());
    EXPECT_TRUE(choose(adapters, {}, "llvmpipe", {}).tracesRays());
}

TEST(ChooseAdapter, AnIndexNamesTheCardThatItDoesToCuda) {
    const Set first{{"CUDA_VISIBLE_DEVICES", "0"}};
    EXPECT_EQ(choose(server(), first, "auto", {"bb-2"}).info.name, "NVIDIA B");
    EXPECT_EQ(choose(server(), first, "auto", {"aa-1"}).info.name, "NVIDIA A");
    EXPECT_THAT([&] { choose(server(), first, "auto", {"ff-9"}); },
                isRefused(ErrorCode::Device, "ff-9, which Vulkan cannot see"));
    EXPECT_EQ(choose(server(), {}, "auto", {"aa-1", "bb-2"}).info.name, "NVIDIA B");
}

TEST(ChooseAdapter, UsesTheGpuThatAJobWasGivenAndNeverSilentlyTheCpu) {
    EXPECT_EQ(chosen("auto", "0"), "NVIDIA A");
    EXPECT_EQ(chosen("auto", "1,0"), "NVIDIA B");
    EXPECT_EQ(chosen("gpu", "GPU-aa"), "NVIDIA A");
    EXPECT_EQ(chosen("auto", ""), "llvmpipe");
    EXPECT_THAT([] { chosen("gpu", ""); },
                isRefused(ErrorCode::Device, "no usable GPU, since CUDA_VISIBLE_DEVICES hides"));
    EXPECT_THAT(
        [] {
            chosenOf({server()[1]}, {{"CUDA_VISIBLE_DEVICES", "-1"}});
        },
        isRefused(ErrorCode::Device, "CUDA_VISIBLE_DEVICES hides NVIDIA B"));
    for (const char* unseen : {"2", "GPU-ff", "MIG-aa"}) {
        EXPECT_THAT([&] { chosen("auto", unseen); },
                    isRefused(ErrorCode::Device, "CUDA_VISIBLE_DEVICES"));
    }
}

TEST(ChooseAdapter, ReadsEachMakersVariableAndCudasForAnyMake) {
    const auto card = [](const char* name, const char* type, uint32_t vendor, uint64_t bus) {
        return gpu::Adapter{.info = {0, name, name, type}, .busAddress = bus, .vendorId = vendor};
    };
    const std::vector amd{card("cpu", "software", 0, 0), card("B", "discrete", gpu::kAmd, 9),
                          card("A", "discrete", gpu::kAmd, 3),
                          card("A by another driver", "discrete", gpu::kAmd, 3),
                          card("built in", "integrated", gpu::kIntel, 2)};
    const std::vector intel{card("built in", "integrated", gpu::kIntel, 2),
                            card("A", "discrete", gpu::kIntel, 3),
                            card("B", "discrete", gpu::kIntel, 9)};
    for (const auto& [index, name] : {std::pair("0", "A"), {"1", "B"}}) {
        const Set slurm{{"CUDA_VISIBLE_DEVICES", index},
                        {"ROCR_VISIBLE_DEVICES", index},
                        {"ZE_AFFINITY_MASK", index}};
        for (const auto& node : {amd, intel}) {
            EXPECT_EQ(chosenOf(node, slurm), name);
            EXPECT_EQ(chosenOf(node, {{"CUDA_VISIBLE_DEVICES", index}}), name);
        }
        EXPECT_EQ(chosenOf(server(), slurm), std::string("NVIDIA ") + name);
        EXPECT_EQ(chosenOf(amd, {{"HIP_VISIBLE_DEVICES", index}}), name);
    }
    // HIP counts within what ROCR_VISIBLE_DEVICES leaves.
    EXPECT_EQ(chosenOf(amd, {{"ROCR_VISIBLE_DEVICES", "1"}, {"CUDA_VISIBLE_DEVICES", "0"}}), "B");
    EXPECT_EQ(chosenOf(intel, {{"ZE_AFFINITY_MASK", "1.0,1.1"}}), "B");
    EXPECT_EQ(chosenOf(amd, {{"ROCR_VISIBLE_DEVICES", "-1"}}), "built in");
    EXPECT_EQ(chosenOf(amd, {{"CUDA_VISIBLE_DEVICES", ""}}), "B");
    EXPECT_EQ(chosenOf(server(), {{"ROCR_VISIBLE_DEVICES", "0"}}), "NVIDIA B");
    EXPECT_THAT(
        [&] {
            chosenOf(amd, {{"ROCR_VISIBLE_DEVICES", "2"}});
        },
        isRefused(ErrorCode::Device, "ROCR_VISIBLE_DEVICES names GPU 2"));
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
