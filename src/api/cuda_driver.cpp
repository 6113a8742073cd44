#include "api/cuda_driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "gpu/cuda_library.hpp"
#include "platform/files.hpp"
#include "raypool/error.hpp"
#include "raypool/frames.hpp"

namespace raypool {
namespace api::cuda {
namespace {

using gpu::cuda::attempt;
using gpu::cuda::call;

// From the driver's C interface, which later drivers keep. An address is as wide as a pointer.
using Handle = void*;
constexpr unsigned kNonBlockingStream = 1;

struct ExternalMemory {
    int type = 1;  // an opaque file descriptor
    union {
        int descriptor;
        std::array<void*, 2> ofOtherSystems;
    };
    uint64_t bytes = 0;
    std::array<unsigned, 17> flagsAndReserved{};
};

struct MappedRange {
    uint64_t offset = 0;
    uint64_t bytes = 0;
    std::array<unsigned, 17> flagsAndReserved{};
};

// Neither is ever released, since results may last until the process ends.
struct Context {
    Handle context = nullptr;
    Handle stream = nullptr;
};

// Makes a device's context this thread's, and then puts back the caller's.
class Current {
public:
    explicit Current(int device) {
        static std::mutex mutex;
        static auto& contexts = *new std::map<int, Context>;
        const std::scoped_lock lock(mutex);
        Context& kept = contexts[device];
        if (kept.context == nullptr) {
            int handle = 0;
            call("cuDeviceGet", &handle, device);
            call("cuDevicePrimaryCtxRetain", &kept.context, handle);
        }
        call("cuCtxPushCurrent_v2", kept.context);
        pushed_.reset(kept.context);
        if (kept.stream == nullptr) call("cuStreamCreate", &kept.stream, kNonBlockingStream);
        stream_ = kept.stream;
    }

    Handle stream() const { return stream_; }

private:
    struct Pop {
        void operator()(Handle context) const { attempt("cuCtxPopCurrent_v2", &context); }
    };
    std::unique_ptr<void, Pop> pushed_;
    Handle stream_ = nullptr;
};

void release(int device, void* address, Handle imported) noexcept try {
    const Current current(device);
    attempt("cuCtxSynchronize");
    if (address != nullptr) attempt("cuMemFree_v2", address);
    if (imported != nullptr) attempt("cuDestroyExternalMemory", imported);
} catch (const std::exception&) {
    // The process is ending or has forked, and CUDA has gone with all its memory.
}

}  // namespace

int findDevice(const DeviceInfo& device) {
    const std::vector<std::string> uuids = gpu::cuda::listDevices();
    const auto found = std::ranges::find(uuids, device.uuid);
    if (found != uuids.end()) return static_cast<int>(found - uuids.begin());
    throw Error(ErrorCode::Device,
                fmt::format("output to CUDA needs a device that CUDA sees, and {} is none; check "
                            "‹device› and CUDA_VISIBLE_DEVICES",
                            device.name));
}

Allocator::Block Allocator::take(size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(spare_, bytes, &Block::bytes);
    if (found == spare_.end()) return {nullptr, bytes};
    Block block = std::move(*found);
    spare_.erase(found);
    return block;
}

void Allocator::keep(Block block) {
    constexpr size_t kMostBlocks = 32;
    constexpr size_t kMostBytes = size_t{256} << 20;
    if (block.bytes > kMostBytes) return;
    const std::scoped_lock lock(mutex_);
    spare_.push_front(std::move(block));
    size_t bytes = 0;
    for (const Block& kept : spare_) bytes += kept.bytes;
    for (; bytes > kMostBytes || spare_.size() > kMostBlocks; spare_.pop_back())
        bytes -= spare_.back().bytes;
}

std::shared_ptr<void> Allocator::allocate(size_t bytes, bool isCleared) {
    const Current current(device_);
    Block block = take(bytes);
    if (block.memory) {
        call("cuCtxSynchronize");
    } else {
        void* address = nullptr;
        call("cuMemAlloc_v2", &address, bytes);
        block.memory = {address, [device = device_](void* at) { release(device, at, nullptr); }};
    }
    if (isCleared) call("cuMemsetD8Async", block.memory.get(), uint8_t{0}, bytes, current.stream());
    return {block.memory.get(), [block, owner = weak_from_this()](void*) mutable {
                if (const auto allocator = owner.lock()) allocator->keep(std::move(block));
            }};
}

std::shared_ptr<void> importMemory(int device, int descriptor, uint64_t bytes) {
    Handle imported = nullptr;
    try {
        const Current current(device);
        const ExternalMemory memory{.descriptor = descriptor, .bytes = bytes};
        call("cuImportExternalMemory", &imported, &memory);
        void* address = nullptr;
        const MappedRange whole{.bytes = bytes};
        call("cuExternalMemoryGetMappedBuffer", &address, imported, &whole);
        return {address, [device, imported](void* at) { release(device, at, imported); }};
    } catch (const Error&) {
        if (imported == nullptr) platform::closeDescriptor(descriptor);
        release(device, nullptr, imported);
        throw;
    }
}

void copy(int device, std::span<const Copy> copies) {
    const Current current(device);
    for (const auto& [to, from, bytes] : copies)
        call("cuMemcpyDtoDAsync_v2", to, from, bytes, current.stream());
    call("cuStreamSynchronize", current.stream());
}

}  // namespace api::cuda

void copyFromCuda(int cudaDevice, const void* from, std::span<std::byte> to) {
    const api::cuda::Current current(cudaDevice);
    gpu::cuda::call("cuCtxSynchronize");
    gpu::cuda::call("cuMemcpyDtoH_v2", to.data(), from, to.size());
}

}  // namespace raypool
