#include "gpu/ray_pipeline.hpp"

#include <array>

#include "gpu/pipeline_cache.hpp"
#include "gpu/ray_support.hpp"
#include "gpu/shader.hpp"

namespace raypool::gpu {
namespace {

// In the order of RayShaders.
constexpr std::array kRayStages{VK_SHADER_STAGE_RAYGEN_BIT_KHR, VK_SHADER_STAGE_MISS_BIT_KHR,
                                VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,
                                VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,
                                VK_SHADER_STAGE_ANY_HIT_BIT_KHR};
constexpr VkShaderStageFlags kAllRayStages =
    kRayStages[0] | kRayStages[1] | kRayStages[2] | kRayStages[4];
constexpr uint32_t kShaderGroups = 4;

std::array<VkRayTracingShaderGroupCreateInfoKHR, kShaderGroups> shaderGroups() {
    std::array<VkRayTracingShaderGroupCreateInfoKHR, kShaderGroups> groups{};
    groups.fill({.sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
                 .type = VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
                 .generalShader = VK_SHADER_UNUSED_KHR,
                 .closestHitShader = VK_SHADER_UNUSED_KHR,
                 .anyHitShader = VK_SHADER_UNUSED_KHR,
                 .intersectionShader = VK_SHADER_UNUSED_KHR});
    groups[0].generalShader = 0;
    groups[1].generalShader = 1;
    groups[2].type = groups[3].type = VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR;
    groups[2].closestHitShader = 2;
    groups[3].closestHitShader = 3;
    groups[3].anyHitShader = 4;
    return groups;
}

}  // namespace

RayPipeline::RayPipeline(Queue& queue, const RayShaders& shaders,
                         const std::vector<uint32_t>& constants, const Buffer& uniforms)
    : device_(queue.device()) {
    makeDescriptors(uniforms);
    const VkPushConstantRange range{.stageFlags = kAllRayStages, .size = Kernel::kPushBytes};
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &setLayout_.get(),
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &range,
    };
    layout_ = device_.create(device_.table().vkCreatePipelineLayout,
                             device_.table().vkDestroyPipelineLayout, info,
                             "create a ray-tracing pipeline's layout");
    compile(shaders, constants);
    fillTable(queue);
}

void RayPipeline::makeDescriptors(const Buffer& uniforms) {
    const VolkDeviceTable& vk = device_.table();
    constexpr std::string_view kAction = "bind a ray-tracing pipeline's uniforms";
    constexpr VkDescriptorPoolSize kSize{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1};
    constexpr VkDescriptorSetLayoutBinding kBinding{0, kSize.type, 1, kAllRayStages};

    setLayout_ = device_.create(vk.vkCreateDescriptorSetLayout, vk.vkDestroyDescriptorSetLayout,
                                VkDescriptorSetLayoutCreateInfo{
                                    .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                    .bindingCount = 1,
                                    .pBindings = &kBinding},
                                kAction);
    descriptorPool_ = device_.create(
        vk.vkCreateDescriptorPool, vk.vkDestroyDescriptorPool,
        VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                   .maxSets = 1,
                                   .poolSizeCount = 1,
                                   .pPoolSizes = &kSize},
        kAction);
    const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = descriptorPool_.get(),
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = &setLayout_.get()};
    check(vk.vkAllocateDescriptorSets(device_.handle(), &set, &descriptors_), kAction);

    const VkDescriptorBufferInfo buffer{.buffer = uniforms.handle(), .range = VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = descriptors_,
                                     .descriptorCount = 1,
                                     .descriptorType = kSize.type,
                                     .pBufferInfo = &buffer};
    vk.vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
}

void RayPipeline::compile(const RayShaders& shaders, const std::vector<uint32_t>& constants) {
    const Specialization specialization(constants);
    const std::array codes{shaders.generation, shaders.miss, shaders.closestHit,
                           shaders.secondClosestHit, shaders.secondAnyHit};
    std::vector<uint32_t> allCode;
    std::vector<Owned<VkShaderModule>> modules;
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    for (size_t i = 0; i < codes.size(); ++i) {
        allCode.insert(allCode.end(), codes[i].begin(), codes[i].end());
        stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = kRayStages[i],
                          .module = modules.emplace_back(loadShader(device_, codes[i])).get(),
                          .pName = "main",
                          .pSpecializationInfo = &specialization.info});
    }
    const auto groups = shaderGroups();
    const VkRayTracingPipelineCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = static_cast<uint32_t>(stages.size()),
        .pStages = stages.data(),
        .groupCount = groups.size(),
        .pGroups = groups.data(),
        .maxPipelineRayRecursionDepth = 1,
        .layout = layout_.get(),
    };
    const PipelineCache cache(device_, allCode, constants);
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(device_.table().vkCreateRayTracingPipelinesKHR(
              device_.handle(), VK_NULL_HANDLE, cache.handle(), 1, &info, nullptr, &pipeline),
          "compile a ray-tracing pipeline");
    pipeline_ = {device_.handle(), pipeline, device_.table().vkDestroyPipeline};
    ++device_.usage().pipelines;
    cache.store();
}

void RayPipeline::fillTable(Queue& queue) {
    const RayLimits limits = rayLimitsOf(device_.adapter());
    const uint64_t stride = alignUp(limits.handleBytes, limits.recordAlignment);
    std::vector<std::byte> bytes((kShaderGroups + 1) * stride);
    table_ = Buffer(device_, bytes.size(), "the shader binding table");
    const uint64_t first = alignUp(table_.address(), limits.recordAlignment);
    generation_ = {first, stride, stride};
    miss_ = {first + stride, stride, stride};
    hit_ = {first + 2 * stride, stride, 2 * stride};
    for (uint32_t group = 0; group < kShaderGroups; ++group) {
        check(device_.table().vkGetRayTracingShaderGroupHandlesKHR(
                  device_.handle(), pipeline_.get(), group, 1, limits.handleBytes,
                  &bytes[first - table_.address() + group * stride]),
              "fill the shader binding table");
    }
    queue.write(table_, bytes);
}

void RayPipeline::bind(Commands& commands, const void* arguments, uint32_t bytes) const {
    const VolkDeviceTable& vk = device_.table();
    constexpr VkPipelineBindPoint kPoint = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
    vk.vkCmdBindPipeline(commands.handle(), kPoint, pipeline_.get());
    vk.vkCmdBindDescriptorSets(commands.handle(), kPoint, layout_.get(), 0, 1, &descriptors_, 0,
                               nullptr);
    vk.vkCmdPushConstants(commands.handle(), layout_.get(), kAllRayStages, 0, bytes, arguments);
}

}  // namespace raypool::gpu
