#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <span>
#include <vector>

// The least Vulkan that runs a kernel: the first device that has what the pool needs, and one
// buffer that the host sees too. It knows nothing else of the pool. Failures throw.
class Device {
public:
    explicit Device(size_t memoryBytes);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    bool isCpu() const { return isCpu_; }
    void* memory() const { return mapped_; }
    // Where kernels find a part of memory().
    uint64_t addressOf(const void* part) const;

    VkPipeline compile(std::span<const uint32_t> spirv);

    // Waits for the dispatch, and returns its milliseconds.
    double run(VkPipeline kernel, uint32_t workgroups, const void* arguments, uint32_t bytes);

private:
    void chooseDevice();
    void openDevice();
    void allocate(size_t bytes);

    VkInstance instance_ = VK_NULL_HANDLE;
    VkPhysicalDevice physical_ = VK_NULL_HANDLE;
    uint32_t queueFamily_ = 0;
    bool isCpu_ = false;
    VkDevice device_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandPool commandPool_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    std::vector<VkPipeline> kernels_;
    VkBuffer buffer_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    void* mapped_ = nullptr;
    uint64_t address_ = 0;
};
