#include "gpu/kernel.hpp"

#include <chrono>

#include "core/tasks.hpp"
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
    cache.store();
    return owned;
}

}  // namespace

Kernel::Kernel(const Device& device, Spirv code, const std::vector<uint32_t>& constants,
               const Buffer* uniforms, uint32_t texelBuffers)
    : device_(&device) {
    if (uniforms) bindUniforms(*uniforms, texelBuffers);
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
    compile_ = [&device, layout = layout(), words = std::vector(code.begin(), code.end()),
                constants] { return createPipeline(device, layout, words, constants); };
    compiling_ = startTask(compile_);
    ++device.usage().pipelines;
}

VkPipeline Kernel::pipeline() const {
    if (compile_) {
        pipeline_ = compiling_.valid() ? compiling_.get() : compile_();
        compile_ = nullptr;
    }
    return pipeline_.get();
}

bool Kernel::isCompiling() const {
    return compiling_.valid() &&
           compiling_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
}

void Kernel::bindUniforms(const Buffer& uniforms, uint32_t texelBuffers) {
    const VolkDeviceTable& vk = device_->table();
    constexpr std::string_view kAction = "bind a kernel's uniforms";
    constexpr VkDescriptorType kType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;

    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkDescriptorPoolSize> sizes;
    for (uint32_t i = 0; i <= texelBuffers; ++i) {
        sizes.push_back({i == 0 ? kType : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, 1});
        bindings.push_back({i, sizes.back().type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    }
    const VkDescriptorSetLayoutCreateInfo layoutInfo{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1 + texelBuffers,
        .pBindings = bindings.data(),
    };
    setLayout_ = device_->create(vk.vkCreateDescriptorSetLayout, vk.vkDestroyDescriptorSetLayout,
                                 layoutInfo, kAction);

    const VkDescriptorPoolCreateInfo poolInfo{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1 + texelBuffers,
        .pPoolSizes = sizes.data(),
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

void Kernel::setTexels(uint32_t binding, VkBufferView view) const {
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = descriptors_,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
        .pTexelBufferView = &view,
    };
    device_->table().vkUpdateDescriptorSets(device_->handle(), 1, &write, 0, nullptr);
}

std::vector<std::pair<std::string, uint64_t>> statisticsOf(const Device& device,
                                                           VkPipeline pipeline) {
    if (!givesStatistics(device)) return {};
    const VkPipelineExecutableInfoKHR executable{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline};
    const auto query = [&](uint32_t& count, VkPipelineExecutableStatisticKHR* into) {
        check(device.table().vkGetPipelineExecutableStatisticsKHR(device.handle(), &executable,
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
