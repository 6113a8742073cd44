#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "gpu/buffer.hpp"
#include "gpu/commands.hpp"

namespace raypool::gpu {

// Runs commands on a device, one submit at a time, and moves data to and from it.
// Each is for one thread at a time. Those of several threads take turns on the device.
class Queue {
public:
    explicit Queue(const Device& device);

    const Device& device() const { return device_; }

    // Runs what `record` records, and waits for it. Returns how many milliseconds it took, by the
    // device's clock where there is one. Later submits and the host see its writes.
    double submit(const std::function<void(Commands&)>& record);

    // Shows an image that a finished submit has drawn. The device must have a surface.
    VkResult present(VkSwapchainKHR swapchain, uint32_t image);
    // After this, no earlier present uses its swapchain. A lost device uses none either.
    void finishPresenting() noexcept;

    void write(const Buffer& to, std::span<const std::byte> bytes);
    // The same, but the bytes travel with the next submit, so many small arrays cost no more than
    // one. Until then `to` must last, and no other write may overlap this one.
    void stage(const Buffer& to, uint64_t offset, std::span<const std::byte> bytes);
    // Zeroes all of `buffer` in the next submit, before the staged bytes arrive.
    void stageClear(const Buffer& buffer) { toClear_.push_back(buffer.handle()); }
    void flush();

    void read(const Buffer& from, uint64_t offset, std::span<std::byte> bytes);
    // Reads what `record` fills and returns, which goes in the first piece's submit. `use` gets
    // each piece where it arrived, with the count of bytes before it. All but the last are whole
    // MiB.
    void readInPieces(const std::function<const Buffer&(Commands&)>& record,
                      const std::function<void(uint64_t, std::span<const std::byte>)>& use);

    template <typename Element>
    Buffer upload(const std::vector<Element>& elements, std::string_view contents) {
        Buffer buffer(device_, elements.size() * sizeof(Element), contents);
        write(buffer, std::as_bytes(std::span(elements)));
        return buffer;
    }

    template <typename Element>
    std::vector<Element> download(const Buffer& from) {
        std::vector<Element> elements(from.bytes() / sizeof(Element));
        read(from, 0, std::as_writable_bytes(std::span(elements)));
        return elements;
    }

private:
    void recordCommands(const std::function<void(Commands&)>& record);
    VkResult waitForFence();
    double timestampMs() const;

    const Device& device_;
    VkQueue queue_ = VK_NULL_HANDLE;
    Owned<VkCommandPool> commandPool_;
    VkCommandBuffer commandBuffer_ = VK_NULL_HANDLE;
    Owned<VkFence> fence_;
    double lastWaitSeconds_ = 0;
    Owned<VkQueryPool> timestamps_;  // null where the device has no clock
    Buffer staging_;
    std::vector<std::pair<VkBuffer, VkBufferCopy>> staged_;
    std::vector<VkBuffer> toClear_;
    Buffer receipt_;  // each submit ends by clearing it
};

}  // namespace raypool::gpu
