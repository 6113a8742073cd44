#include "gpu/ray_support.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "raypool/error.hpp"

namespace raypool::gpu {
namespace {

constexpr std::array kBvhExtensions{VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                    VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};

bool offersBvhs(const Adapter& adapter) {
    return std::ranges::all_of(kBvhExtensions,
                               [&](const char* extension) { return adapter.offers(extension); });
}

}  // namespace

// Whoever offers an extension must have the features that openWithRayTracing asks of it.
void findRaySupport(Adapter& adapter) {
    if (!offersBvhs(adapter)) return;
    adapter.hasRayPipelines = adapter.offers(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    adapter.hasRayQueries = adapter.offers(VK_KHR_RAY_QUERY_EXTENSION_NAME) && adapter.hasBallots;
    if (adapter.tracesRays())
        adapter.info.rayTracing = adapter.hasRayQueries ? "queries" : "pipelines";
}

void forgoRayTracing(Adapter& adapter) {
    adapter.hasRayPipelines = adapter.hasRayQueries = false;
    adapter.info.rayTracing = "none";
}

void requireRayTracing(const Adapter& adapter) {
    if (adapter.tracesRays()) return;
    throw Error(ErrorCode::Device,
                fmt::format("cannot use ‹traversal=driver›: {} ({}) {} ray queries or ray-tracing "
                            "pipelines; use ‹traversal=compute›",
                            adapter.info.name, adapter.info.driver,
                            offersBvhs(adapter) ? "could not be opened with" : "has no"));
}

VkDevice openWithRayTracing(const Adapter& adapter, VkDeviceCreateInfo info) {
    std::vector<const char*> extensions(info.ppEnabledExtensionNames,
                                        info.ppEnabledExtensionNames + info.enabledExtensionCount);
    const auto enable = [&](const char* extension, auto& features) {
        extensions.push_back(extension);
        features.pNext = const_cast<void*>(std::exchange(info.pNext, &features));
    };
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
        .accelerationStructure = VK_TRUE,
    };
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
        .rayTracingPipeline = VK_TRUE,
        .rayTracingPipelineTraceRaysIndirect = VK_TRUE,
    };
    VkPhysicalDeviceRayQueryFeaturesKHR queries{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR,
        .rayQuery = VK_TRUE,
    };
    extensions.push_back(VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME);
    enable(VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME, structures);
    if (adapter.hasRayPipelines) enable(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME, pipelines);
    if (adapter.hasRayQueries) enable(VK_KHR_RAY_QUERY_EXTENSION_NAME, queries);
    info.enabledExtensionCount = static_cast<uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();
    VkDevice device = VK_NULL_HANDLE;
    return vkCreateDevice(adapter.handle, &info, nullptr, &device) == VK_SUCCESS ? device : nullptr;
}

RayLimits rayLimitsOf(const Adapter& adapter) {
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR pipelines{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
    VkPhysicalDeviceAccelerationStructurePropertiesKHR structures{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR,
        .pNext = adapter.hasRayPipelines ? &pipelines : nullptr};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                    .pNext = &structures};
    vkGetPhysicalDeviceProperties2(adapter.handle, &all);
    return {.handleBytes = pipelines.shaderGroupHandleSize,
            .recordAlignment =
                std::max(pipelines.shaderGroupBaseAlignment, pipelines.shaderGroupHandleAlignment),
            .scratchAlignment = structures.minAccelerationStructureScratchOffsetAlignment};
}

}  // namespace raypool::gpu
