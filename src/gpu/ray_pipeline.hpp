#pragma once

#include <cstdint>
#include <vector>

#include "gpu/commands.hpp"
#include "gpu/kernel.hpp"
#include "gpu/queue.hpp"

namespace raypool::gpu {

// Hit group 0 has `closestHit` alone, and hit group 1 the last two.
struct RayShaders {
    Spirv generation;
    Spirv miss;
    Spirv closestHit;
    Spirv secondClosestHit;
    Spirv secondAnyHit;
};

// A ray-tracing pipeline. All stages get the same specialization and push constants, and a uniform
// buffer at binding 0.
class RayPipeline {
public:
    // `constants[i]` sets specialization constant i. `uniforms` must outlive it.
    RayPipeline(Queue& queue, const RayShaders& shaders, const std::vector<uint32_t>& constants,
                const Buffer& uniforms);

    template <typename Arguments>
    void launch(Commands& commands, uint32_t lanes, const Arguments& arguments) const {
        static_assert(sizeof(Arguments) <= Kernel::kPushBytes);
        bind(commands, &arguments, sizeof(Arguments));
        device_.table().vkCmdTraceRaysKHR(commands.handle(), &generation_, &miss_, &hit_,
                                          &callable_, lanes, 1, 1);
    }

    // As many lanes as the three words at `sizeAddress` say when the device gets there.
    template <typename Arguments>
    void launchIndirect(Commands& commands, uint64_t sizeAddress,
                        const Arguments& arguments) const {
        static_assert(sizeof(Arguments) <= Kernel::kPushBytes);
        bind(commands, &arguments, sizeof(Arguments));
        device_.table().vkCmdTraceRaysIndirectKHR(commands.handle(), &generation_, &miss_, &hit_,
                                                  &callable_, sizeAddress);
    }

private:
    void makeDescriptors(const Buffer& uniforms);
    void compile(const RayShaders& shaders, const std::vector<uint32_t>& constants);
    void fillTable(Queue& queue);
    void bind(Commands& commands, const void* arguments, uint32_t bytes) const;

    const Device& device_;
    Owned<VkDescriptorSetLayout> setLayout_;
    Owned<VkDescriptorPool> descriptorPool_;
    VkDescriptorSet descriptors_ = VK_NULL_HANDLE;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
    Buffer table_;
    VkStridedDeviceAddressRegionKHR generation_{};
    VkStridedDeviceAddressRegionKHR miss_{};
    VkStridedDeviceAddressRegionKHR hit_{};
    VkStridedDeviceAddressRegionKHR callable_{};
};

}  // namespace raypool::gpu
