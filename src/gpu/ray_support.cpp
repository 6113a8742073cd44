#include "gpu/ray_support.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "raypool/error.hpp"

namespace raypool::gpu {
namespace {

// Whoever offers these has the features that openWithRayPipelines asks for.
constexpr std::array kRayExtensions{VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME,
                                    VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                    VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};

}  // namespace

bool offersRayPipelines(const Adapter& adapter) {
    return std::ranges::all_of(kRayExtensions,
                               [&](const char* extension) { return adapter.offers(extension); });
}

void requireRayPipelines(const Adapter& adapter) {
    if (adapter.hasRayPipelines) return;
    throw Error(ErrorCode::Device,
                fmt::format("cannot use ‹traversal=driver›: {} ({}) {} ray-tracing pipelines; use "
                            "‹traversal=compute›",
                            adapter.info.name, adapter.info.driver,
                            offersRayPipelines(adapter) ? "could not be opened with" : "has no"));
}

VkDevice openWithRayPipelines(const Adapter& adapter, VkDeviceCreateInfo info) {
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
        .pNext = const_cast<void*>(info.pNext),
        .accelerationStructure = VK_TRUE,
    };
    const VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
        .pNext = &structures,
        .rayTracingPipeline = VK_TRUE,
        .rayTracingPipelineTraceRaysIndirect = VK_TRUE,
    };
    std::vector<const char*> extensions(info.ppEnabledExtensionNames,
                                        info.ppEnabledExtensionNames + info.enabledExtensionCount);
    for (const char* extension : kRayExtensions) extensions.push_back(extension);
    info.pNext = &pipelines;
    info.enabledExtensionCount = static_cast<uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();
    VkDevice device = VK_NULL_HANDLE;
    return vkCreateDevice(adapter.handle, &info, nullptr, &device) == VK_SUCCESS ? device : nullptr;
}

RayLimits rayLimitsOf(const Adapter& adapter) {
    VkPhysicalDeviceAccelerationStructurePropertiesKHR structures{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR};
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR pipelines{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR,
        .pNext = &structures};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                    .pNext = &pipelines};
    vkGetPhysicalDeviceProperties2(adapter.handle, &all);
    return {.handleBytes = pipelines.shaderGroupHandleSize,
            .recordAlignment =
                std::max(pipelines.shaderGroupBaseAlignment, pipelines.shaderGroupHandleAlignment),
            .scratchAlignment = structures.minAccelerationStructureScratchOffsetAlignment};
}

}  // namespace raypool::gpu
