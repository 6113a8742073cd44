// Changes what the device says of itself. FAULT=KIND:N in the environment picks one of these:
//   budget  it has VK_EXT_memory_budget, and other programs have left N MiB of each heap
//   driver  its driver is another build of the same name, with N added to its pipelineCacheUUID
// It also puts on the disguise of disguise.hpp.
#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

#include "faults/layer/disguise.hpp"
#include "faults/layer/hooks.hpp"
#include "faults/layer/ledger.hpp"

#define OF_INSTANCE(function) reinterpret_cast<PFN_##function>(belowReports(#function))

namespace raypool::test::layer {
namespace {

std::optional<uint64_t> amountOf(std::string_view prefix) {
    const char* plan = std::getenv("FAULT");
    if (plan == nullptr || !std::string_view(plan).starts_with(prefix)) return std::nullopt;
    return std::strtoull(plan + prefix.size(), nullptr, 10);
}

VkResult listExtensions(VkPhysicalDevice adapter, const char* layer, uint32_t* count,
                        VkExtensionProperties* into) {
    const auto list = OF_INSTANCE(vkEnumerateDeviceExtensionProperties);
    if (!amountOf("budget:") && !disguised("taken=")) return list(adapter, layer, count, into);
    uint32_t offered = 0;
    list(adapter, layer, &offered, nullptr);
    std::vector<VkExtensionProperties> all(offered);
    list(adapter, layer, &offered, all.data());
    all.push_back({VK_EXT_MEMORY_BUDGET_EXTENSION_NAME, VK_EXT_MEMORY_BUDGET_SPEC_VERSION});
    if (into == nullptr || *count > all.size()) *count = static_cast<uint32_t>(all.size());
    if (into != nullptr) std::copy_n(all.begin(), *count, into);
    return *count < all.size() ? VK_INCOMPLETE : VK_SUCCESS;
}

void disguiseHeaps(VkPhysicalDeviceMemoryProperties& memory) {
    if (const auto mebibytes = disguised("heap=")) memory.memoryHeaps[0].size = *mebibytes << 20;
}

void getHeaps(VkPhysicalDevice adapter, VkPhysicalDeviceMemoryProperties* memory) {
    OF_INSTANCE(vkGetPhysicalDeviceMemoryProperties)(adapter, memory);
    disguiseHeaps(*memory);
}

void getMemory(VkPhysicalDevice adapter, VkPhysicalDeviceMemoryProperties2* memory) {
    OF_INSTANCE(vkGetPhysicalDeviceMemoryProperties2)(adapter, memory);
    disguiseHeaps(memory->memoryProperties);
    auto* budget = static_cast<VkPhysicalDeviceMemoryBudgetPropertiesEXT*>(memory->pNext);
    if (budget == nullptr ||
        budget->sType != VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT)
        return;
    if (const auto mebibytes = amountOf("budget:")) {
        constexpr uint64_t kOwnUsage = uint64_t{100} << 20;
        std::ranges::fill(budget->heapUsage, kOwnUsage);
        std::ranges::fill(budget->heapBudget, kOwnUsage + (*mebibytes << 20));
    } else if (const auto bytes = disguisedBudgetBytes()) {
        budget->heapUsage[0] = readLedger().deviceBytes;
        budget->heapBudget[0] = *bytes;
    }
}

void getProperties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties* properties) {
    OF_INSTANCE(vkGetPhysicalDeviceProperties)(adapter, properties);
    changeCacheUuid(properties->pipelineCacheUUID);
    if (const auto type = disguised("type=")) properties->deviceType = VkPhysicalDeviceType(*type);
    if (const auto vendor = disguised("vendor=")) properties->vendorID = *vendor;
}

void getMoreProperties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties2* properties) {
    OF_INSTANCE(vkGetPhysicalDeviceProperties2)(adapter, properties);
    const std::optional<uint64_t> driver = disguised("driver=");
    for (auto* part = static_cast<VkBaseOutStructure*>(properties->pNext);
         driver && part != nullptr; part = part->pNext) {
        if (part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES)
            reinterpret_cast<VkPhysicalDeviceVulkan12Properties*>(part)->driverID =
                VkDriverId(*driver);
    }
}

}  // namespace

void changeCacheUuid(uint8_t* uuid) {
    uuid[0] += amountOf("driver:").value_or(0);
}

const Hooks& reportHooks() {
    static const Hooks hooks{{"vkEnumerateDeviceExtensionProperties", erased(listExtensions)},
                             {"vkGetPhysicalDeviceMemoryProperties2", erased(getMemory)},
                             {"vkGetPhysicalDeviceMemoryProperties", erased(getHeaps)},
                             {"vkGetPhysicalDeviceProperties2", erased(getMoreProperties)},
                             {"vkGetPhysicalDeviceProperties", erased(getProperties)}};
    return hooks;
}

}  // namespace raypool::test::layer
