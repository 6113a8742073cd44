#pragma once

#include <cstdint>

#include "gpu/buffer.hpp"
#include "gpu/kernel.hpp"

namespace raypool::gpu {

// Three words that count a dispatch's workgroups, and that the device reads when it gets there.
struct Indirect {
    const Buffer& counts;
    uint64_t offset;
};

// Records into a command buffer that a Queue has begun.
class Commands {
public:
    Commands(const Device& device, VkCommandBuffer handle)
        : vk_(device.table()), adapter_(device.adapter()), handle_(handle) {}

    VkCommandBuffer handle() const { return handle_; }

    // Earlier commands finish, and their writes reach later commands. Dispatches here each fill
    // the device, so a finer barrier would let nothing overlap.
    void barrier() { barrierTo(0, 0); }
    // The same, and they reach the host too. A Queue ends each submit with it.
    void barrierToHost() { barrierTo(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT); }
    // The same from compute kernels to compute kernels alone, and not to their uniforms or their
    // indirect counts. It saves a GPU a few microseconds.
    void barrierBetweenKernels();

    void clear(const Buffer& buffer);
    void copy(const Buffer& from, const Buffer& to, const VkBufferCopy& region);

    template <typename Arguments>
    void dispatch(const Kernel& kernel, uint32_t workgroups, const Arguments& arguments) {
        static_assert(sizeof(Arguments) <= Kernel::kPushBytes);
        bind(kernel, &arguments, sizeof(Arguments));
        vk_.vkCmdDispatch(handle_, workgroups, 1, 1);
    }

    template <typename Arguments>
    void dispatch(const Kernel& kernel, const Indirect& workgroups, const Arguments& arguments) {
        static_assert(sizeof(Arguments) <= Kernel::kPushBytes);
        bind(kernel, &arguments, sizeof(Arguments));
        vk_.vkCmdDispatchIndirect(handle_, workgroups.counts.handle(), workgroups.offset);
    }

private:
    void barrierTo(VkPipelineStageFlags moreStages, VkAccessFlags moreAccess);
    void bind(const Kernel& kernel, const void* arguments, uint32_t bytes);

    const VolkDeviceTable& vk_;
    const Adapter& adapter_;
    VkCommandBuffer handle_;
};

}  // namespace raypool::gpu
