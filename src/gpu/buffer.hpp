#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "gpu/device.hpp"

namespace raypool::gpu {

// Exported memory is the device's, and another API may import it. It needs Adapter::canExport.
enum class Memory { Device, Host, Exported };

// A buffer with memory of its own, which shaders reach by its address.
class Buffer {
public:
    Buffer() = default;
    // `contents` names it in errors, as in "the scene's triangles". `bytes` may be 0.
    Buffer(const Device& device, uint64_t bytes, std::string_view contents,
           Memory memory = Memory::Device);

    VkBuffer handle() const { return buffer_.get(); }
    VkDeviceMemory memory() const { return memory_.get(); }
    uint64_t bytes() const { return bytes_; }
    uint64_t address() const { return address_; }
    // Coherent with the device between submits; null unless the memory is the host's.
    std::byte* mapped() const { return mapped_; }

private:
    struct Refund {
        uint64_t bytes;
        void operator()(Usage* usage) const { usage->bytes -= bytes; }
    };

    std::unique_ptr<Usage, Refund> charge_{nullptr, Refund{0}};
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    uint64_t bytes_ = 0;
    uint64_t address_ = 0;
    std::byte* mapped_ = nullptr;
};

}  // namespace raypool::gpu
