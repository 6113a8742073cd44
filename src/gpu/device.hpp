#pragma once

#include <string>

#include "gpu/adapter.hpp"
#include "gpu/vulkan.hpp"

namespace raypool::gpu {

// A logical device and its function table. It must outlive all that is made from it.
class Device {
public:
    // `selector` is as for chooseAdapter.
    explicit Device(const std::string& selector);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    const Adapter& adapter() const { return adapter_; }
    const DeviceInfo& info() const { return adapter_.info; }
    VkDevice handle() const { return handle_; }
    const VolkDeviceTable& table() const { return table_; }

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
};

}  // namespace raypool::gpu
