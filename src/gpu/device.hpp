#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>

#include "gpu/adapter.hpp"
#include "gpu/vulkan.hpp"

namespace raypool::gpu {

// What all of a device's buffers and queues have asked of it.
struct Usage {
    std::atomic<uint64_t> bytes = 0;  // in the buffers that now exist
    std::atomic<uint64_t> sentBytes = 0;
    std::atomic<uint64_t> submits = 0;
    std::atomic<uint64_t> pipelines = 0;  // that were compiled, or loaded from a cache
    std::atomic<double> longestSubmitMs = 0;
};

// A logical device and its function table. It must outlive all that is made from it.
class Device {
public:
    // `selector` is as for chooseAdapter. With a surface, its queue can also draw and present
    // there.
    explicit Device(const std::string& selector, VkSurfaceKHR surface = VK_NULL_HANDLE);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    const Adapter& adapter() const { return adapter_; }
    const DeviceInfo& info() const { return adapter_.info; }
    VkDevice handle() const { return handle_; }
    const VolkDeviceTable& table() const { return table_; }
    Usage& usage() const { return usage_; }

    // Vulkan lets one thread at a time call on the device's one VkQueue.
    std::unique_lock<std::mutex> lockQueue() const { return std::unique_lock(queueMutex_); }

    // Makes an object with one of the table's vkCreate functions, checks it and owns it.
    template <typename Info, typename Handle>
    Owned<Handle> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*,
                                                   const VkAllocationCallbacks*, Handle*),
                         typename Owned<Handle>::Destroy destroy, const Info& info,
                         std::string_view action) const {
        Handle object = VK_NULL_HANDLE;
        check(make(handle_, &info, nullptr, &object), action);
        return {handle_, object, destroy};
    }

private:
    Adapter adapter_;
    VkDevice handle_ = VK_NULL_HANDLE;
    VolkDeviceTable table_{};
    mutable Usage usage_;
    mutable std::mutex queueMutex_;
};

}  // namespace raypool::gpu
