// Counts a program's Vulkan objects, for one device and one thread at a time.
// lavapipe compiles for half a second a scene, so each pipeline is really made only once a device.
// The ledger still counts every request to make or destroy one.
#include "faults/layer/ledger.hpp"

#include <algorithm>
#include <string>

#include "faults/layer/hooks.hpp"

namespace raypool::test::layer {
namespace {

Ledger ledger;
std::map<VkDeviceMemory, uint64_t> allocations;
std::map<VkShaderModule, std::string> shaders;
std::map<std::string, VkPipeline> pipelines;  // by their code and constants

template <size_t kSize>
struct Name {
    constexpr Name(const char (&name)[kSize]) { std::copy_n(name, kSize, text); }
    char text[kSize]{};
};

template <Name kName>
VkResult make(VkDevice device, const void* info, const VkAllocationCallbacks* allocator,
              void* handle) {
    const VkResult result = reinterpret_cast<decltype(&make<kName>)>(
        belowLedger(device, kName.text))(device, info, allocator, handle);
    ledger.objects += result == VK_SUCCESS;
    return result;
}

template <Name kName>
void destroy(VkDevice device, void* handle, const VkAllocationCallbacks* allocator) {
    ledger.objects -= handle != nullptr;
    reinterpret_cast<decltype(&destroy<kName>)>(belowLedger(device, kName.text))(device, handle,
                                                                                 allocator);
}

VkResult allocateCounted(VkDevice device, const VkMemoryAllocateInfo* info,
                         const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
    const VkResult result = make<"vkAllocateMemory">(device, info, allocator, memory);
    if (result == VK_SUCCESS) ledger.deviceBytes += allocations[*memory] = info->allocationSize;
    return result;
}

void freeCounted(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
    ledger.deviceBytes -= allocations[memory];
    allocations.erase(memory);
    destroy<"vkFreeMemory">(device, memory, allocator);
}

VkResult makeShader(VkDevice device, const VkShaderModuleCreateInfo* info,
                    const VkAllocationCallbacks* allocator, VkShaderModule* shader) {
    const VkResult result = make<"vkCreateShaderModule">(device, info, allocator, shader);
    shaders[*shader].assign(reinterpret_cast<const char*>(info->pCode), info->codeSize);
    return result;
}

void destroyShader(VkDevice device, VkShaderModule shader, const VkAllocationCallbacks* allocator) {
    shaders.erase(shader);
    destroy<"vkDestroyShaderModule">(device, shader, allocator);
}

VkResult makePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                       const VkComputePipelineCreateInfo* infos,
                       const VkAllocationCallbacks* allocator, VkPipeline* made) {
    const auto compile = reinterpret_cast<PFN_vkCreateComputePipelines>(
        belowLedger(device, "vkCreateComputePipelines"));
    for (uint32_t i = 0; i < count; ++i) {
        std::string key = shaders.at(infos[i].stage.module);
        if (const VkSpecializationInfo* constants = infos[i].stage.pSpecializationInfo) {
            key.append(static_cast<const char*>(constants->pData), constants->dataSize);
        }
        VkPipeline& kept = pipelines[key];
        const VkResult result =
            kept != nullptr ? VK_SUCCESS : compile(device, cache, 1, &infos[i], allocator, &kept);
        if (result != VK_SUCCESS) return result;
        made[i] = kept;
        ++ledger.objects;
    }
    return VK_SUCCESS;
}

void keepPipeline(VkDevice, VkPipeline pipeline, const VkAllocationCallbacks*) {
    ledger.objects -= pipeline != nullptr;
}

void destroyDevice(VkDevice device, const VkAllocationCallbacks* allocator) {
    const auto release =
        reinterpret_cast<PFN_vkDestroyPipeline>(belowLedger(device, "vkDestroyPipeline"));
    for (const auto& [key, pipeline] : pipelines) release(device, pipeline, allocator);
    pipelines.clear();
    reinterpret_cast<PFN_vkDestroyDevice>(belowLedger(device, "vkDestroyDevice"))(device,
                                                                                  allocator);
}

}  // namespace

#define COUNTED(Kind)                                         \
    {"vkCreate" #Kind, erased(make<"vkCreate" #Kind>)}, {     \
        "vkDestroy" #Kind, erased(destroy<"vkDestroy" #Kind>) \
    }

const Hooks& ledgerHooks() {
    static const Hooks hooks{
        COUNTED(Buffer),
        COUNTED(CommandPool),
        COUNTED(DescriptorPool),
        COUNTED(DescriptorSetLayout),
        COUNTED(Fence),
        COUNTED(PipelineCache),
        COUNTED(PipelineLayout),
        COUNTED(QueryPool),
        {"vkAllocateMemory", erased(allocateCounted)},
        {"vkFreeMemory", erased(freeCounted)},
        {"vkCreateShaderModule", erased(makeShader)},
        {"vkDestroyShaderModule", erased(destroyShader)},
        {"vkCreateComputePipelines", erased(makePipelines)},
        {"vkDestroyPipeline", erased(keepPipeline)},
        {"vkDestroyDevice", erased(destroyDevice)},
    };
    return hooks;
}

Ledger readLedger() {
    return ledger;
}

}  // namespace raypool::test::layer
