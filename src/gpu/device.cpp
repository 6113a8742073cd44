#include "gpu/device.hpp"

#include <vector>

#include "gpu/choose_adapter.hpp"
#include "gpu/ray_support.hpp"

namespace raypool::gpu {

Device::Device(const std::string& selector, VkSurfaceKHR surface)
    : adapter_(chooseAdapter(selector)) {
    if (surface) adapter_ = forPresenting(adapter_, surface);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = adapter_.queueFamily,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    VkPhysicalDeviceVulkan12Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .scalarBlockLayout = VK_TRUE,
        .bufferDeviceAddress = VK_TRUE,
    };
    std::vector<const char*> extensions;
    if (surface) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (adapter_.canExport()) extensions.push_back(VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME);
    // A device that offers this one requires it.
    const char* const portability = "VK_KHR_portability_subset";
    if (adapter_.offers(portability)) extensions.push_back(portability);
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pipelineExecutableInfo = VK_TRUE,
    };
    if (adapter_.offers(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
        features.pNext = &statistics;
    }
    VkPhysicalDeviceShaderClockFeaturesKHR clock{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR,
        .pNext = features.pNext,
        .shaderDeviceClock = VK_TRUE,
    };
    if (adapter_.hasShaderClock) {
        extensions.push_back(VK_KHR_SHADER_CLOCK_EXTENSION_NAME);
        features.pNext = &clock;
    }

    const VkPhysicalDeviceFeatures basics{.shaderInt64 = adapter_.hasSlowLoads};
    const VkDeviceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
        .pEnabledFeatures = &basics,
    };
    if (adapter_.tracesRays()) handle_ = openWithRayTracing(adapter_, info);
    if (!handle_) {
        forgoRayTracing(adapter_);
        check(vkCreateDevice(adapter_.handle, &info, nullptr, &handle_),
              "open " + adapter_.info.name);
    }
    volkLoadDeviceTable(&table_, handle_);
}

Device::~Device() {
    table_.vkDestroyDevice(handle_, nullptr);
}

}  // namespace raypool::gpu
