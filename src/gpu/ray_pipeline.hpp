#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gpu/commands.hpp"
#include "gpu/kernel.hpp"
#include "gpu/queue.hpp"

namespace raypool::gpu {

struct RayShaders {
    Spirv generation;
    Spirv miss;
    Spirv closestHit;
    Spirv anyHit;  // may be empty
};

// A ray-tracing pipeline with one miss shader and one hit group. All stages get the same
// specialization and push constants, a uniform buffer at binding 0 and a BVH at binding 1.
class RayPipeline {
public:
    // `constants[i]` sets specialization constant i. `uniforms` and `BVH` must outlive it.
    RayPipeline(Queue& queue, const RayShaders& shaders, const std::vector<uint32_t>& constants,
                const Buffer& uniforms, VkAccelerationStructureKHR tree);

    template <typename Arguments>
    void launch(Commands& commands, VkExtent2D size, const Arguments& arguments) const {
        static_assert(sizeof(Arguments) <= Kernel::kPushBytes);
        launch(commands, size, &arguments, sizeof(Arguments));
    }

private:
    void bind(const Buffer& uniforms, VkAccelerationStructureKHR tree);
    void compile(const RayShaders& shaders, const std::vector<uint32_t>& constants);
    void fillTable(Queue& queue);
    void launch(Commands& commands, VkExtent2D size, const void* arguments, uint32_t bytes) const;

    const Device& device_;
    Owned<VkDescriptorSetLayout> setLayout_;
    Owned<VkDescriptorPool> descriptorPool_;
    VkDescriptorSet descriptors_ = VK_NULL_HANDLE;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
    Buffer table_;
    std::array<VkStridedDeviceAddressRegionKHR, 3> records_{};  // generation, miss and hit
};

}  // namespace raypool::gpu
