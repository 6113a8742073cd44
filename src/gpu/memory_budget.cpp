#include "gpu/memory_budget.hpp"

#include <algorithm>

namespace raypool::gpu {

uint64_t freeBytes(const Device& device) {
    const Adapter& adapter = device.adapter();
    uint64_t allowed = adapter.info.memoryBytes;
    uint64_t used = device.usage().bytes;
    if (adapter.offers(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
        VkPhysicalDeviceMemoryBudgetPropertiesEXT budget{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
        VkPhysicalDeviceMemoryProperties2 memory{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, .pNext = &budget};
        vkGetPhysicalDeviceMemoryProperties2(adapter.handle, &memory);
        allowed = budget.heapBudget[adapter.heap];
        used = budget.heapUsage[adapter.heap];
    }
    return allowed - std::min(used, allowed);
}

}  // namespace raypool::gpu
