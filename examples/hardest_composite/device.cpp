#include "device.hpp"

#include <chrono>
#include <stdexcept>
#include <string>

namespace {

void check(VkResult result) {
    if (result < VK_SUCCESS) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

bool canRunPool(VkPhysicalDevice device) {
    VkPhysicalDeviceSubgroupProperties subgroups{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           &subgroups};
    vkGetPhysicalDeviceProperties2(device, &properties);
    if (properties.properties.apiVersion < VK_API_VERSION_1_2) return false;
    VkPhysicalDeviceBufferDeviceAddressFeatures addresses{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &addresses};
    vkGetPhysicalDeviceFeatures2(device, &features);
    // A kernel compiled with POOL_NO_BALLOTS would need no ballots.
    return addresses.bufferDeviceAddress &&
           (subgroups.supportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT);
}

}  // namespace

Device::Device(size_t memoryBytes) {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application};
    check(vkCreateInstance(&info, nullptr, &instance_));
    chooseDevice();
    openDevice();
    allocate(memoryBytes);
}

Device::~Device() {
    for (VkPipeline kernel : kernels_) vkDestroyPipeline(device_, kernel, nullptr);
    vkDestroyPipelineLayout(device_, layout_, nullptr);
    vkDestroyCommandPool(device_, commandPool_, nullptr);
    vkDestroyBuffer(device_, buffer_, nullptr);
    vkFreeMemory(device_, memory_, nullptr);
    vkDestroyDevice(device_, nullptr);
    vkDestroyInstance(instance_, nullptr);
}

void Device::chooseDevice() {
    std::vector<VkPhysicalDevice> devices(16);
    auto count = static_cast<uint32_t>(devices.size());
    check(vkEnumeratePhysicalDevices(instance_, &count, devices.data()));
    for (VkPhysicalDevice device : std::span(devices).first(count)) {
        std::vector<VkQueueFamilyProperties> families(16);
        auto familyCount = static_cast<uint32_t>(families.size());
        vkGetPhysicalDeviceQueueFamilyProperties(device, &familyCount, families.data());
        for (queueFamily_ = 0; queueFamily_ < familyCount; ++queueFamily_) {
            if (!(families[queueFamily_].queueFlags & VK_QUEUE_COMPUTE_BIT)) continue;
            if (!canRunPool(device)) break;
            physical_ = device;
            VkPhysicalDeviceProperties properties{};
            vkGetPhysicalDeviceProperties(device, &properties);
            isCpu_ = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
            return;
        }
    }
    throw std::runtime_error("no device has Vulkan 1.2, buffer addresses and ballots");
}

void Device::openDevice() {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queueFamily_, 1, &priority};
    const VkPhysicalDeviceBufferDeviceAddressFeatures addresses{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES, nullptr, VK_TRUE};
    const VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &addresses, 0, 1, &queue};
    check(vkCreateDevice(physical_, &info, nullptr, &device_));
    vkGetDeviceQueue(device_, queueFamily_, 0, &queue_);

    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                       VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       queueFamily_};
    check(vkCreateCommandPool(device_, &pool, nullptr, &commandPool_));
    const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               nullptr, commandPool_,
                                               VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(device_, &commands, &commands_));

    const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, 128};
    const VkPipelineLayoutCreateInfo layout{
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 0, nullptr, 1, &range};
    check(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_));
}

void Device::allocate(size_t bytes) {
    const VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, bytes,
                                  VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    check(vkCreateBuffer(device_, &info, nullptr, &buffer_));
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, buffer_, &needs);
    VkPhysicalDeviceMemoryProperties offered{};
    vkGetPhysicalDeviceMemoryProperties(physical_, &offered);

    // Vulkan promises such a type. A program that wants speed keeps the counters on the device.
    constexpr VkMemoryPropertyFlags kShared =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1) ||
           (offered.memoryTypes[type].propertyFlags & kShared) != kShared) {
        ++type;
    }
    const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                          VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                          needs.size, type};
    check(vkAllocateMemory(device_, &allocation, nullptr, &memory_));
    check(vkBindBufferMemory(device_, buffer_, memory_, 0));
    check(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_));
    const VkBufferDeviceAddressInfo address{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                            buffer_};
    address_ = vkGetBufferDeviceAddress(device_, &address);
}

uint64_t Device::addressOf(const void* part) const {
    return address_ + (static_cast<const char*>(part) - static_cast<const char*>(mapped_));
}

VkPipeline Device::compile(std::span<const uint32_t> spirv) {
    const VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                        spirv.size_bytes(), spirv.data()};
    VkShaderModule shader = VK_NULL_HANDLE;
    check(vkCreateShaderModule(device_, &code, nullptr, &shader));
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
                  VK_SHADER_STAGE_COMPUTE_BIT, shader, "main"},
        .layout = layout_};
    const VkResult result = vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr,
                                                     &kernels_.emplace_back());
    vkDestroyShaderModule(device_, shader, nullptr);
    check(result);
    return kernels_.back();
}

double Device::run(VkPipeline kernel, uint32_t workgroups, const void* arguments, uint32_t bytes) {
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_, &begin));
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, kernel);
    vkCmdPushConstants(commands_, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, bytes, arguments);
    vkCmdDispatch(commands_, workgroups, 1, 1);
    const VkMemoryBarrier publish{
        VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
        VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &publish, 0, nullptr, 0, nullptr);
    check(vkEndCommandBuffer(commands_));

    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &commands_};
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    check(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue_));
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}
