#include "gpu/kernel.hpp"

#include "gpu/pipeline_cache.hpp"
#include "gpu/shader.hpp"

namespace raypool::gpu {
namespace {

bool givesStatistics(const Device& device) {
    return device.adapter().offers(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
}

Owned<VkPipeline> createPipeline(const Device& device, VkPipelineLayout layout, Spirv code,
                                 const std::vector<uint32_t>& constants) {
    const VolkDeviceTable& vk = device.table();
    const Owned<VkShaderModule> shader = loadShader(device, code);
    const Specialization specialization(constants);
    VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = shader.get(),
                  .pName = "main",
                  .pSpecializationInfo = &specialization.info},
        .layout = layout,
    };
    if (givesStatistics(device)) info.flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    const PipelineCache cache(device, code, constants);
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(
        vk.vkCreateComputePipelines(device.handle(), cache.handle(), 1, &info, nullptr, &pipeline),
        "compile a kernel");
    Owned<VkPipeline> owned(device.handle(), pipeline, vk.vkDestroyPipeline);
    ++device.usage().pipelines;
    cache.store();
    return owned;
}

}  // namespace

Kernel::Kernel(const Device& device, Spirv code, const std::vector<uint32_t>& constants,
               const Buffer* uniforms)
    : device_(&device) {
    if (uniforms) bindUniforms(*uniforms);
    const VkPushConstantRange range{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .size = kPushBytes};
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = uniforms ? 1u : 0u,
        .pSetLayouts = &setLayout_.get(),
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &range,
    };
    const VolkDeviceTable& vk = device.table();
    layout_ = device.create(vk.vkCreatePipelineLayout, vk.vkDestroyPipelineLayout, info,
                            "create a kernel layout");
    pipeline_ = createPipeline(device, layout(), code, constants);
}

void Kernel::bindUniforms(const Buffer& uniforms) {
    const VolkDeviceTable& vk = device_->table();
    constexpr std::string_view kAction = "bind a kernel's uniforms";
    constexpr VkDescriptorType kType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;

    const VkDescriptorSetLayoutBinding binding{
        .descriptorType = kType, .descriptorCount = 1, .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo layoutInfo{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &binding,
    };
    setLayout_ = device_->create(vk.vkCreateDescriptorSetLayout, vk.vkDestroyDescriptorSetLayout,
                                 layoutInfo, kAction);

    const VkDescriptorPoolSize size{.type = kType, .descriptorCount = 1};
    const VkDescriptorPoolCreateInfo poolInfo{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    descriptorPool_ =
        device_->create(vk.vkCreateDescriptorPool, vk.vkDestroyDescriptorPool, poolInfo, kAction);
    const VkDescriptorSetAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = descriptorPool_.get(),
        .descriptorSetCount = 1,
        .pSetLayouts = &setLayout_.get(),
    };
    check(vk.vkAllocateDescriptorSets(device_->handle(), &allocation, &descriptors_), kAction);

    const VkDescriptorBufferInfo whole{.buffer = uniforms.handle(), .range = VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = descriptors_,
        .descriptorCount = 1,
        .descriptorType = kType,
        .pBufferInfo = &whole,
    };
    vk.vkUpdateDescriptorSets(device_->handle(), 1, &write, 0, nullptr);
}

std::vector<std::pair<std::string, uint64_t>> Kernel::statistics() const {
    if (!givesStatistics(*device_)) return {};
    const VkPipelineExecutableInfoKHR executable{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline()};
    const auto query = [&](uint32_t& count, VkPipelineExecutableStatisticKHR* into) {
        check(device_->table().vkGetPipelineExecutableStatisticsKHR(device_->handle(), &executable,
                                                                    &count, into),
              "read a kernel's statistics");
    };
    uint32_t count = 0;
    query(count, nullptr);
    std::vector<VkPipelineExecutableStatisticKHR> all(
        count, {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
    query(count, all.data());

    std::vector<std::pair<std::string, uint64_t>> counts;
    for (const auto& statistic : all) {
        if (statistic.format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR) {
            counts.emplace_back(statistic.name, statistic.value.u64);
        }
    }
    return counts;
}

}  // namespace raypool::gpu
