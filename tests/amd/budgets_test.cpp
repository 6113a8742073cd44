// Mesa's RADV compiles for a card that is not there. It runs nothing, but it says how many
// registers a kernel takes, and so how many waves a SIMD can switch among while they wait.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

#include "gpu/kernel.hpp"
#include "gpu/shader.hpp"
#include "interop/features.h"

namespace raypool::test {
namespace {

using namespace interop;

struct Budget {
    uint64_t registers;   // at most, of a lane
    uint64_t waves;       // at least, on a SIMD
    uint64_t spills = 0;  // at most, of vector and scalar registers together
};

struct Case {
    std::string kernel;
    std::string kind;
    Features features;
    Budget budget;
    std::vector<uint32_t> widths{32, 64};
};

const Features kAll(~kTracedByDriver.x, ~0u, ~0u);
// No picture has both a floor and a ground.
const Features kAllButFloor(kAll.x, kAll.y, ~kHasFloor.z);
const Features kAllButGround(kAll.x, kAll.y, ~(kHasGround | kGroundReflects).z);
const Features kUsual = kHasSingleSided | kHasNormals | kHasTangents | kHasTextures | kHasUvs |
                        kHasSpecular | kHasEmitters | kHasEnvironmentMap | kSamplesLightTree |
                        kSamplesEnvironment;

// docs/devices.md states these.
const std::vector<Case> kCases{
    {"intersect_rays", "opaque", kHasSingleSided, {96, 10}},
    {"intersect_rays", "all", kAll, {128, 8}},
    {"query_rays", "opaque", kHasSingleSided | kTracedByDriver, {112, 8}},
    {"query_rays", "all", kAll | kTracedByDriver, {144, 6}},
    {"shade_hits", "usual", kUsual, {144, 6}},
    {"shade_hits", "all but a floor", kAllButFloor, {256, 4, 1200}, {64}},
    {"shade_hits", "all but a ground", kAllButGround, {256, 4, 1000}, {64}},
    {"generate_rays", "all", kAll, {96, 10}},
    {"trace_paths", "matte", {}, {112, 8}},
};
constexpr Budget kOfOthers{128, 8};

const gpu::Device& nullCard() {
    static const gpu::Device device = [] {
        ::setenv("RADV_FORCE_FAMILY", "navi21", /*replace=*/0);
        return gpu::Device("Null hardware");
    }();
    return device;
}

// The compute kernels, by their names.
std::map<std::string, std::vector<uint32_t>> readKernels() {
    constexpr uint32_t kEntryPoint = 15;
    constexpr uint32_t kCompute = 5;
    std::map<std::string, std::vector<uint32_t>> kernels;
    std::ifstream list(RAYPOOL_KERNEL_LIST);
    for (std::string path; std::getline(list, path);) {
        std::ifstream file(path);
        std::vector<uint32_t> code;
        std::string word;
        std::getline(file, word);  // a comment
        while (std::getline(file, word, ',')) code.push_back(std::stoul(word, nullptr, 16));
        size_t at = 5;
        while ((code.at(at) & 0xffff) != kEntryPoint) at += code[at] >> 16;
        if (code.at(at + 1) == kCompute) kernels[std::filesystem::path(path).stem()] = code;
    }
    return kernels;
}

// As gpu::Kernel compiles it, but for subgroups of so many lanes.
gpu::Owned<VkPipeline> compile(gpu::Spirv code, const std::vector<uint32_t>& constants,
                               uint32_t lanes) {
    const gpu::Device& card = nullCard();
    const gpu::Buffer uniforms;  // the card has no memory, and only the layout counts
    static const gpu::Kernel any(card, readKernels().at("probe"), {}, &uniforms);
    const gpu::Owned<VkShaderModule> shader = gpu::loadShader(card, code);
    const gpu::Specialization specialization(constants);
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo width{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = lanes};
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .pNext = &width,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = shader.get(),
                  .pName = "main",
                  .pSpecializationInfo = &specialization.info},
        .layout = any.layout()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    gpu::check(
        card.table().vkCreateComputePipelines(card.handle(), {}, 1, &info, nullptr, &pipeline),
        "compile a kernel");
    return {card.handle(), pipeline, card.table().vkDestroyPipeline};
}

std::map<std::string, uint64_t> countsOf(VkPipeline pipeline) {
    const auto statistics = gpu::statisticsOf(nullCard(), pipeline);
    std::map<std::string, uint64_t> counts(statistics.begin(), statistics.end());
    const VkPipelineInfoKHR which{.sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR,
                                  .pipeline = pipeline};
    VkPipelineExecutablePropertiesKHR properties{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR};
    uint32_t one = 1;
    nullCard().table().vkGetPipelineExecutablePropertiesKHR(nullCard().handle(), &which, &one,
                                                            &properties);
    counts["Lanes"] = properties.subgroupSize;
    return counts;
}

void expectWithin(const Budget& budget, const std::string& name, gpu::Spirv code,
                  const std::vector<uint32_t>& constants, const std::vector<uint32_t>& widths) {
    for (const uint32_t lanes : widths) {
        const auto counts = countsOf(compile(code, constants, lanes).get());
        const uint64_t registers = counts.at("VGPRs");
        const uint64_t waves = counts.at("Subgroups per SIMD");
        const uint64_t spills = counts.at("Spilled VGPRs") + counts.at("Spilled SGPRs");
        const std::string line =
            fmt::format("{:28} {} lanes: {:3} registers, {:2} waves, {} spills", name,
                        counts.at("Lanes"), registers, waves, spills);
        fmt::print("{}\n", line);
        EXPECT_EQ(counts.at("Lanes"), lanes) << line;
        EXPECT_TRUE(registers <= budget.registers && waves >= budget.waves &&
                    spills <= budget.spills)
            << line << " is past its budget";
    }
}

constexpr uint32_t kWorkgroupSize = 64;

TEST(Radeon, TheIntegratorsKernelsKeepToTheirBudgets) {
    const auto kernels = readKernels();
    for (const auto& [kernel, kind, features, budget, widths] : kCases) {
        expectWithin(budget, fmt::format("{}, {}", kernel, kind), kernels.at(kernel),
                     {0, kWorkgroupSize, features.x, features.y, features.z}, widths);
    }
}

TEST(Radeon, EveryOtherKernelCompilesAndSpillsNothing) {
    const auto kernels = readKernels();
    EXPECT_GT(kernels.size(), 30u);
    for (const auto& [name, code] : kernels) {
        // Their other builds only add counters, or are for other devices.
        const auto isIts = [&name = name](const Case& c) { return name.starts_with(c.kernel); };
        if (std::ranges::any_of(kCases, isIts)) continue;
        const bool takesSize = name.starts_with("self_test");
        expectWithin(kOfOthers, name, code,
                     takesSize ? std::vector{0u, kWorkgroupSize} : std::vector<uint32_t>{},
                     {32, 64});
    }
}

}  // namespace
}  // namespace raypool::test
