#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gpu/buffer.hpp"
#include "gpu/device.hpp"

namespace raypool::gpu {

using Spirv = std::span<const uint32_t>;

// The driver's counts, such as of registers, by its own names. Empty if it gives none.
std::vector<std::pair<std::string, uint64_t>> statisticsOf(const Device& device,
                                                           VkPipeline pipeline);

// A compute pipeline. Its arguments are push constants and, where those are too small, one
// uniform buffer at binding 0; both reach all other data by address.
//
// It is compiled on a thread of its own, so kernels that are made together are compiled side by
// side, and only the first use waits. One thread at a time may use it.
class Kernel {
public:
    // `constants[i]` sets specialization constant i. `uniforms` must outlive the kernel.
    Kernel(const Device& device, Spirv code, const std::vector<uint32_t>& constants = {},
           const Buffer* uniforms = nullptr, uint32_t texelBuffers = 0);
    Kernel(Kernel&&) = default;
    Kernel& operator=(Kernel&&) = delete;  // the layout must outlast a compilation

    // With uniforms, it can also have texel buffers, from binding 1 on. Each must be set before a
    // dispatch.
    void setTexels(uint32_t binding, VkBufferView view) const;

    // Waits for the compiler. If that fails it throws, and the next call tries again.
    VkPipeline pipeline() const;
    bool isCompiling() const;
    VkPipelineLayout layout() const { return layout_.get(); }
    VkDescriptorSet descriptors() const { return descriptors_; }  // null without uniforms

    auto statistics() const { return statisticsOf(*device_, pipeline()); }

    static constexpr uint32_t kPushBytes = 128;  // the least that Vulkan promises

private:
    void bindUniforms(const Buffer& uniforms, uint32_t texelBuffers);

    const Device* device_;
    Owned<VkDescriptorSetLayout> setLayout_;
    Owned<VkDescriptorPool> descriptorPool_;
    VkDescriptorSet descriptors_ = VK_NULL_HANDLE;
    Owned<VkPipelineLayout> layout_;
    mutable Owned<VkPipeline> pipeline_;
    mutable std::function<Owned<VkPipeline>()> compile_;  // null once it has succeeded
    mutable std::future<Owned<VkPipeline>> compiling_;
};

}  // namespace raypool::gpu
