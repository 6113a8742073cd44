#include "gpu/commands.hpp"

namespace raypool::gpu {

void Commands::barrierTo(VkPipelineStageFlags moreStages, VkAccessFlags moreAccess) {
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT |
                                  VK_PIPELINE_STAGE_TRANSFER_BIT |
                                  VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
    constexpr VkAccessFlags kWrites = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    VkMemoryBarrier all{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = kWrites,
        .dstAccessMask = kWrites | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT |
                         VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT |
                         moreAccess,
    };
    if (adapter_.hasRayPipelines) stages |= VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR;
    if (adapter_.tracesRays()) {
        stages |= VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR;
        all.srcAccessMask |= VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR;
        all.dstAccessMask |= VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR |
                             VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR;
    }
    vk_.vkCmdPipelineBarrier(handle_, stages, stages | moreStages, 0, 1, &all, 0, nullptr, 0,
                             nullptr);
}

void Commands::barrierBetweenKernels() {
    constexpr VkPipelineStageFlags kStage = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    const VkMemoryBarrier writes{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT,
    };
    vk_.vkCmdPipelineBarrier(handle_, kStage, kStage, 0, 1, &writes, 0, nullptr, 0, nullptr);
}

void Commands::clear(const Buffer& buffer) {
    vk_.vkCmdFillBuffer(handle_, buffer.handle(), 0, VK_WHOLE_SIZE, 0);
}

void Commands::copy(const Buffer& from, const Buffer& to, const VkBufferCopy& region) {
    vk_.vkCmdCopyBuffer(handle_, from.handle(), to.handle(), 1, &region);
}

void Commands::bind(const Kernel& kernel, const void* arguments, uint32_t bytes) {
    vk_.vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.pipeline());
    if (VkDescriptorSet set = kernel.descriptors()) {
        vk_.vkCmdBindDescriptorSets(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.layout(), 0, 1,
                                    &set, 0, nullptr);
    }
    vk_.vkCmdPushConstants(handle_, kernel.layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0, bytes,
                           arguments);
}

}  // namespace raypool::gpu
