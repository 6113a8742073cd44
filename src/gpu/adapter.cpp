#include "gpu/adapter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "gpu/instance.hpp"
#include "gpu/ray_support.hpp"
#include "raypool/error.hpp"

namespace raypool::gpu {
namespace {

const char* typeName(VkPhysicalDeviceType type) {
    switch (type) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return "discrete";
        case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return "integrated";
        case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return "virtual";
        case VK_PHYSICAL_DEVICE_TYPE_CPU: return "software";
        default: return "other";
    }
}

std::vector<std::string> extensionsOf(VkPhysicalDevice handle) {
    uint32_t count = 0;
    check(vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, nullptr),
          "list extensions");
    std::vector<VkExtensionProperties> offered(count);
    check(vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, offered.data()),
          "list extensions");
    std::vector<std::string> names;
    names.reserve(count);
    for (const auto& extension : offered) names.emplace_back(extension.extensionName);
    return names;
}

// An integrated GPU may call a small part of the host's memory its own, but reads the rest as fast.
void chooseHeap(Adapter& adapter) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(adapter.handle, &memory);
    for (uint32_t i = 0; i < memory.memoryHeapCount; ++i) {
        const VkMemoryHeap& heap = memory.memoryHeaps[i];
        const bool isNear =
            (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) || adapter.info.type == "integrated";
        if (!isNear || heap.size <= adapter.info.memoryBytes) continue;
        adapter.heap = i;
        adapter.info.memoryBytes = heap.size;
    }
}

void noteFlaws(Adapter& adapter, VkDriverId driver, std::string_view version) {
    adapter.hasSlowLoads = driver == VK_DRIVER_ID_MESA_LLVMPIPE && version.starts_with("Mesa 22.");
    adapter.tracesThroughCuda = driver == VK_DRIVER_ID_NVIDIA_PROPRIETARY;
    // A valid shader of one line, `Holder copy = held; copy.words.at[0] = 1;`, is enough.
    if (driver == VK_DRIVER_ID_GOOGLE_SWIFTSHADER) {
        adapter.info.problem =
            "SwiftShader's compiler crashes on shaders that copy a buffer's address; for rendering "
            "in software, install mesa-vulkan-drivers";
    }
}

void readProperties(Adapter& adapter) {
    VkPhysicalDevicePCIBusInfoPropertiesEXT bus{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT};
    VkPhysicalDeviceVulkan12Properties v12{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
        .pNext = adapter.offers(VK_EXT_PCI_BUS_INFO_EXTENSION_NAME) ? &bus : nullptr};
    VkPhysicalDeviceVulkan11Properties v11{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = &v12};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                    .pNext = &v11};
    vkGetPhysicalDeviceProperties2(adapter.handle, &all);

    adapter.info.uuid = formatUuid(v11.deviceUUID);
    adapter.info.driver = fmt::format("{} {}", v12.driverName, v12.driverInfo);
    noteFlaws(adapter, v12.driverID, v12.driverInfo);
    // Vulkan lets drivers work out an offset into an array in 32 bits.
    adapter.maxBufferBytes = std::min<uint64_t>(v11.maxMemoryAllocationSize, UINT32_MAX);
    adapter.busAddress = uint64_t{bus.pciDomain} << 16 | bus.pciBus << 8 | bus.pciDevice;
    adapter.hasBallots = (v11.subgroupSupportedStages & VK_SHADER_STAGE_COMPUTE_BIT) &&
                         (v11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT);
}

bool presentsTo(const Adapter& adapter, uint32_t family, VkSurfaceKHR surface) {
    VkBool32 presents = VK_FALSE;
    check(vkGetPhysicalDeviceSurfaceSupportKHR(adapter.handle, family, surface, &presents),
          "ask a device about the window");
    return presents == VK_TRUE;
}

// With a surface, the family must draw and present too.
bool findComputeQueue(Adapter& adapter, VkSurfaceKHR surface = VK_NULL_HANDLE) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle, &count, families.data());
    const VkQueueFlags needed = VK_QUEUE_COMPUTE_BIT | (surface ? VK_QUEUE_GRAPHICS_BIT : 0);
    for (uint32_t family = 0; family < count; ++family) {
        if ((families[family].queueFlags & needed) != needed) continue;
        if (surface && !presentsTo(adapter, family, surface)) continue;
        adapter.queueFamily = family;
        adapter.timestampBits = families[family].timestampValidBits;
        return true;
    }
    return false;
}

std::string missingFeature(VkPhysicalDevice handle) {
    VkPhysicalDeviceVulkan12Features v12{.sType =
                                             VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                  .pNext = &v12};
    vkGetPhysicalDeviceFeatures2(handle, &all);
    if (!v12.bufferDeviceAddress) return "it lacks bufferDeviceAddress";
    if (!v12.scalarBlockLayout) return "it lacks scalarBlockLayout";
    return "";
}

bool hasShaderClock(const Adapter& adapter) {
    if (!adapter.offers(VK_KHR_SHADER_CLOCK_EXTENSION_NAME)) return false;
    VkPhysicalDeviceShaderClockFeaturesKHR clock{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR};
    VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                  .pNext = &clock};
    vkGetPhysicalDeviceFeatures2(adapter.handle, &all);
    return clock.shaderDeviceClock == VK_TRUE;
}

Adapter describeAdapter(VkPhysicalDevice handle, uint32_t index) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(handle, &properties);
    Adapter adapter{.handle = handle, .limits = properties.limits};
    adapter.extensions = extensionsOf(handle);
    adapter.vendorId = properties.vendorID;
    adapter.info = {
        .index = index,
        .name = properties.deviceName,
        .type = typeName(properties.deviceType),
        .vulkanVersion = fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(properties.apiVersion),
                                     VK_API_VERSION_MINOR(properties.apiVersion),
                                     VK_API_VERSION_PATCH(properties.apiVersion)),
    };
    chooseHeap(adapter);
    if (properties.apiVersion < VK_API_VERSION_1_2) {
        adapter.info.problem = "its driver is older than Vulkan 1.2";
        return adapter;
    }
    readProperties(adapter);
    if (!adapter.info.problem.empty()) return adapter;
    adapter.hasShaderClock = hasShaderClock(adapter);
    findRaySupport(adapter);
    adapter.info.problem =
        findComputeQueue(adapter) ? missingFeature(handle) : "it has no compute queue";
    return adapter;
}

}  // namespace

std::string formatUuid(std::span<const uint8_t, VK_UUID_SIZE> bytes) {
    const auto part = [&](size_t first, size_t count) {
        return fmt::format("{:02x}", fmt::join(bytes.subspan(first, count), ""));
    };
    return fmt::format("{}-{}-{}-{}-{}", part(0, 4), part(4, 2), part(6, 2), part(8, 2),
                       part(10, 6));
}

bool Adapter::offers(std::string_view extension) const {
    return std::ranges::find(extensions, extension) != extensions.end();
}

std::vector<Adapter> listAdapters() {
    VkInstance vulkan = instance();
    uint32_t count = 0;
    const VkResult counted = vkEnumeratePhysicalDevices(vulkan, &count, nullptr);
    // The loader's answer when drivers are installed but none finds its hardware.
    if (counted == VK_ERROR_INITIALIZATION_FAILED) return {};
    check(counted, "list the Vulkan devices");
    std::vector<VkPhysicalDevice> handles(count);
    check(vkEnumeratePhysicalDevices(vulkan, &count, handles.data()), "list the Vulkan devices");

    std::vector<Adapter> adapters;
    adapters.reserve(count);
    for (uint32_t i = 0; i < count; ++i) adapters.push_back(describeAdapter(handles[i], i));
    return adapters;
}

Adapter forPresenting(Adapter adapter, VkSurfaceKHR surface) {
    if (!adapter.offers(VK_KHR_SWAPCHAIN_EXTENSION_NAME) || !findComputeQueue(adapter, surface)) {
        throw Error(ErrorCode::Device,
                    fmt::format("{} cannot draw on this display; name another with ‹device›, or "
                                "use 'raypool render'",
                                adapter.info.name));
    }
    return adapter;
}

}  // namespace raypool::gpu

std::vector<raypool::DeviceInfo> raypool::listDevices() {
    std::vector<DeviceInfo> devices;
    for (const gpu::Adapter& adapter : gpu::listAdapters()) devices.push_back(adapter.info);
    return devices;
}
