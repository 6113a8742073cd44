// Counts a program's Vulkan objects, for one device.
#include "faults/layer/ledger.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "faults/layer/hooks.hpp"

namespace raypool::test::layer {
namespace {

Ledger ledger;
std::map<VkDeviceMemory, uint64_t> allocations;
std::mutex allocating;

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
    std::atomic_ref(ledger.objects) += result == VK_SUCCESS;
    return result;
}

template <Name kName>
void destroy(VkDevice device, void* handle, const VkAllocationCallbacks* allocator) {
    std::atomic_ref(ledger.objects) -= handle != nullptr;
    reinterpret_cast<decltype(&destroy<kName>)>(belowLedger(device, kName.text))(device, handle,
                                                                                 allocator);
}

VkResult allocateCounted(VkDevice device, const VkMemoryAllocateInfo* info,
                         const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
    const std::scoped_lock turn(allocating);
    const VkResult result = make<"vkAllocateMemory">(device, info, allocator, memory);
    if (result == VK_SUCCESS) ledger.deviceBytes += allocations[*memory] = info->allocationSize;
    return result;
}

void freeCounted(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
    const std::scoped_lock turn(allocating);
    ledger.deviceBytes -= allocations[memory];
    allocations.erase(memory);
    destroy<"vkFreeMemory">(device, memory, allocator);
}

VkResult makePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                       const VkComputePipelineCreateInfo* infos,
                       const VkAllocationCallbacks* allocator, VkPipeline* made) {
    const VkResult result = reinterpret_cast<PFN_vkCreateComputePipelines>(belowLedger(
        device, "vkCreateComputePipelines"))(device, cache, count, infos, allocator, made);
    if (result == VK_SUCCESS) {
        std::atomic_ref(ledger.objects) += count;
        std::atomic_ref(ledger.pipelinesEverMade) += count;
    }
    return result;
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
        COUNTED(ShaderModule),
        {"vkAllocateMemory", erased(allocateCounted)},
        {"vkFreeMemory", erased(freeCounted)},
        {"vkCreateComputePipelines", erased(makePipelines)},
        {"vkDestroyPipeline", erased(destroy<"vkDestroyPipeline">)},
    };
    return hooks;
}

Ledger readLedger() {
    return ledger;
}

}  // namespace raypool::test::layer
