#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gpu/buffer.hpp"
#include "gpu/device.hpp"

namespace raypool::gpu {

using Spirv = std::span<const uint32_t>;

// A compute pipeline. Its arguments are push constants and, where those are too small, one
// uniform buffer at binding 0; both reach all other data by address.
class Kernel {
public:
    // `constants[i]` sets specialization constant i. `uniforms` must outlive the kernel.
    Kernel(const Device& device, Spirv code, const std::vector<uint32_t>& constants = {},
           const Buffer* uniforms = nullptr);

    VkPipeline pipeline() const { return pipeline_.get(); }
    VkPipelineLayout layout() const { return layout_.get(); }
    VkDescriptorSet descriptors() const { return descriptors_; }  // null without uniforms

    // The driver's counts, such as of registers, by its own names. Empty if it gives none.
    std::vector<std::pair<std::string, uint64_t>> statistics() const;

    static constexpr uint32_t kPushBytes = 128;  // the least that Vulkan promises

private:
    void bindUniforms(const Buffer& uniforms);

    const Device* device_;
    Owned<VkDescriptorSetLayout> setLayout_;
    Owned<VkDescriptorPool> descriptorPool_;
    VkDescriptorSet descriptors_ = VK_NULL_HANDLE;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
};

}  // namespace raypool::gpu
