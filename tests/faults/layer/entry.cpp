// What Vulkan's loader asks of a layer. It serves one instance.
#include <vulkan/vk_layer.h>

#include <string>

#include "faults/layer/hooks.hpp"

namespace raypool::test::layer {
namespace {

VkInstance theInstance = VK_NULL_HANDLE;
PFN_vkGetInstanceProcAddr nextOfInstance = nullptr;
PFN_vkGetDeviceProcAddr nextOfDevice = nullptr;
Hooks underReports;  // found at once, since the loader later answers with the top of the chain

// The loader's link to the next layer, which each layer takes off the chain.
template <typename Chain>
auto takeLink(const void* next, VkStructureType type) {
    auto* chain = static_cast<Chain*>(const_cast<void*>(next));
    while (chain->sType != type || chain->function != VK_LAYER_LINK_INFO) {
        chain = static_cast<Chain*>(const_cast<void*>(chain->pNext));
    }
    auto* link = chain->u.pLayerInfo;
    chain->u.pLayerInfo = link->pNext;
    return link;
}

VkResult createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                        VkInstance* instance) {
    nextOfInstance = takeLink<VkLayerInstanceCreateInfo>(
                         info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                         ->pfnNextGetInstanceProcAddr;
    const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(
        nextOfInstance(nullptr, "vkCreateInstance"))(info, allocator, instance);
    theInstance = *instance;
    if (result != VK_SUCCESS) return result;
    for (const auto& [name, hook] : reportHooks())
        underReports[name] = nextOfInstance(theInstance, std::string(name).c_str());
    return result;
}

VkResult createDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkDevice* device) {
    if (!reviveDevice()) return VK_ERROR_DEVICE_LOST;
    nextOfDevice =
        takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
            ->pfnNextGetDeviceProcAddr;
    return reinterpret_cast<PFN_vkCreateDevice>(nextOfInstance(theInstance, "vkCreateDevice"))(
        adapter, info, allocator, device);
}

PFN_vkVoidFunction findOfDevice(VkDevice device, const char* name) {
    if (name == std::string_view("vkGetDeviceProcAddr")) return erased(findOfDevice);
    return failureHooks().contains(name) ? failureHooks().at(name) : belowFailures(device, name);
}

PFN_vkVoidFunction findOfInstance(VkInstance instance, const char* name) {
    static const Hooks hooks{{"vkGetInstanceProcAddr", erased(findOfInstance)},
                             {"vkCreateInstance", erased(createInstance)},
                             {"vkCreateDevice", erased(createDevice)}};
    if (hooks.contains(name)) return hooks.at(name);
    if (reportHooks().contains(name)) return reportHooks().at(name);
    return nextOfInstance != nullptr ? nextOfInstance(instance, name) : nullptr;
}

}  // namespace

PFN_vkVoidFunction belowFailures(VkDevice device, const char* name) {
    return ledgerHooks().contains(name) ? ledgerHooks().at(name) : belowLedger(device, name);
}

PFN_vkVoidFunction belowReports(const char* name) {
    return underReports.at(name);
}

PFN_vkVoidFunction belowLedger(VkDevice device, const char* name) {
    return nextOfDevice(device, name);
}

}  // namespace raypool::test::layer

VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = raypool::test::layer::findOfInstance;
    pVersionStruct->pfnGetDeviceProcAddr = raypool::test::layer::findOfDevice;
    return VK_SUCCESS;
}
