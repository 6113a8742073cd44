#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <span>

#include "raypool/device.hpp"

// The little of CUDA that output to it needs. All memory is of a device's primary context, which
// PyTorch and JAX use too.
namespace raypool::api::cuda {

// CUDA's number for a Vulkan device. Throws Device, with the reason, if it has none.
int findDevice(const DeviceInfo& device);

// Allocating takes as long as a small picture does, so this keeps a few blocks that have been
// given back. Any stream may still be reading one, so reusing or freeing it waits for the device.
class Allocator : public std::enable_shared_from_this<Allocator> {
public:
    explicit Allocator(int device) : device_(device) {}

    // The memory may outlive this.
    std::shared_ptr<void> allocate(size_t bytes, bool isCleared);

private:
    struct Block {
        std::shared_ptr<void> memory;
        size_t bytes = 0;
    };

    Block take(size_t bytes);
    void keep(Block block);

    int device_;
    std::mutex mutex_;
    std::list<Block> spare_;  // the latest first
};

// Maps the whole of a Vulkan allocation, and takes over its file descriptor.
std::shared_ptr<void> importMemory(int device, int descriptor, uint64_t bytes);

struct Copy {
    void* to;
    const void* from;
    size_t bytes;
};

// Within the device. They are done when it returns, so any stream may then use their results.
void copy(int device, std::span<const Copy> copies);

}  // namespace raypool::api::cuda
