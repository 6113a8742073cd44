// The device's faults, for one device at a time. Their kinds, as in trigger.hpp:
//   submit  the device is lost, and the submit says so
//   wait    it is lost, and the wait says so
//   silent  it is lost, does no more work, and reports success, as Vulkan allows
//   gone    as submit, and no device can be opened again
//   memory  an allocation fails
//   compile a kernel cannot be compiled
//   cache   a pipeline cache cannot be read back, or is refused with its stored data
//   fma     a shader is refused if it leaves the driver free to fuse some Fma and not others
#include <set>

#include "faults/layer/disguise.hpp"
#include "faults/layer/hooks.hpp"
#include "faults/layer/ledger.hpp"
#include "faults/trigger.hpp"

#define BELOW(function, device) reinterpret_cast<PFN_##function>(belowFailures(device, #function))

namespace raypool::test::layer {
namespace {

enum class Health { Sound, Lost, Silent, Gone };
std::atomic<Health> health = Health::Sound;
PFN_vkQueueSubmit realSubmit = nullptr;

void getQueue(VkDevice device, uint32_t family, uint32_t index, VkQueue* queue) {
    realSubmit = BELOW(vkQueueSubmit, device);
    BELOW(vkGetDeviceQueue, device)(device, family, index, queue);
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
    if (strikes("submit")) health = Health::Lost;
    if (strikes("silent")) health = Health::Silent;
    if (strikes("gone")) health = Health::Gone;
    if (health == Health::Silent) return realSubmit(queue, 0, nullptr, fence);
    if (health != Health::Sound) return VK_ERROR_DEVICE_LOST;
    return realSubmit(queue, count, submits, fence);
}

VkResult waitForFences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                       uint64_t timeout) {
    const VkResult result = BELOW(vkWaitForFences, device)(device, count, fences, all, timeout);
    if (strikes("wait")) health = Health::Lost;
    return health == Health::Lost ? VK_ERROR_DEVICE_LOST : result;
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                  const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
    const uint64_t bytes = readLedger().deviceBytes + info->allocationSize;
    if (strikes("memory") || bytes > disguisedBudgetBytes().value_or(bytes))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return BELOW(vkAllocateMemory, device)(device, info, allocator, memory);
}

// Any Fma strikes, so that a test can tell that there was one.
VkResult loadShader(VkDevice device, const VkShaderModuleCreateInfo* info,
                    const VkAllocationCallbacks* allocator, VkShaderModule* shader) {
    constexpr uint32_t kDecorate = 3 << 16 | 71;
    constexpr uint32_t kNoContraction = 42;
    constexpr uint32_t kCallWithThree = 8 << 16 | 12;
    constexpr uint32_t kFma = 50;
    std::set<uint32_t> invariant;
    for (size_t at = 5; at < info->codeSize / 4; at += info->pCode[at] >> 16) {
        const uint32_t* words = info->pCode + at;
        if (words[0] == kDecorate && words[2] == kNoContraction) invariant.insert(words[1]);
        if (words[0] == kCallWithThree && words[4] == kFma && strikes("fma") &&
            !invariant.contains(words[2]))
            return VK_ERROR_UNKNOWN;
    }
    return BELOW(vkCreateShaderModule, device)(device, info, allocator, shader);
}

VkResult compile(VkDevice device, VkPipelineCache cache, uint32_t count,
                 const VkComputePipelineCreateInfo* infos, const VkAllocationCallbacks* allocator,
                 VkPipeline* made) {
    if (strikes("compile")) return VK_ERROR_OUT_OF_HOST_MEMORY;
    return BELOW(vkCreateComputePipelines, device)(device, cache, count, infos, allocator, made);
}

VkResult openCache(VkDevice device, const VkPipelineCacheCreateInfo* info,
                   const VkAllocationCallbacks* allocator, VkPipelineCache* cache) {
    if (info->initialDataSize > 0 && strikes("cache")) return VK_ERROR_INITIALIZATION_FAILED;
    return BELOW(vkCreatePipelineCache, device)(device, info, allocator, cache);
}

VkResult readCache(VkDevice device, VkPipelineCache cache, size_t* size, void* data) {
    if (strikes("cache")) return VK_ERROR_OUT_OF_HOST_MEMORY;
    const VkResult result = BELOW(vkGetPipelineCacheData, device)(device, cache, size, data);
    if (result == VK_SUCCESS && data != nullptr)
        changeCacheUuid(static_cast<VkPipelineCacheHeaderVersionOne*>(data)->pipelineCacheUUID);
    return result;
}

}  // namespace

bool reviveDevice() {
    if (health == Health::Gone) return false;
    health = Health::Sound;
    return true;
}

const Hooks& failureHooks() {
    static const Hooks hooks{
        {"vkCreateShaderModule", erased(loadShader)},
        {"vkGetDeviceQueue", erased(getQueue)},
        {"vkQueueSubmit", erased(submit)},
        {"vkWaitForFences", erased(waitForFences)},
        {"vkAllocateMemory", erased(allocate)},
        {"vkCreatePipelineCache", erased(openCache)},
        {"vkGetPipelineCacheData", erased(readCache)},
        {"vkCreateComputePipelines", erased(compile)},
    };
    return hooks;
}

}  // namespace raypool::test::layer
