// What compute and ray-tracing pipelines make their stages from.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gpu/device.hpp"
#include "gpu/spirv.hpp"

namespace raypool::gpu {

inline Owned<VkShaderModule> loadShader(const Device& device, std::span<const uint32_t> code) {
    std::vector<uint32_t> words = withInvariantFma(code);
    if (device.adapter().hasSlowLoads) words = withWideAccesses(words);
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = words.size() * sizeof(uint32_t),
        .pCode = words.data(),
    };
    return device.create(device.table().vkCreateShaderModule, device.table().vkDestroyShaderModule,
                         info, "load a kernel");
}

// `constants[i]` sets specialization constant i. They must outlive it.
struct Specialization {
    explicit Specialization(std::span<const uint32_t> constants) {
        for (uint32_t id = 0; id < constants.size(); ++id) {
            entries.push_back({.constantID = id, .offset = 4 * id, .size = 4});
        }
        info = {.mapEntryCount = static_cast<uint32_t>(entries.size()),
                .pMapEntries = entries.data(),
                .dataSize = constants.size_bytes(),
                .pData = constants.data()};
    }
    Specialization(const Specialization&) = delete;
    Specialization& operator=(const Specialization&) = delete;

    std::vector<VkSpecializationMapEntry> entries;
    VkSpecializationInfo info{};
};

}  // namespace raypool::gpu
