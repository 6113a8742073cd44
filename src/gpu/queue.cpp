#include "gpu/queue.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <thread>
#include <tuple>

#include "core/stopwatch.hpp"

namespace raypool::gpu {
namespace {

constexpr uint64_t kStagingBytes = uint64_t{16} << 20;

void addSubmit(Usage& usage, double milliseconds) {
    ++usage.submits;
    double longest = usage.longestSubmitMs;
    while (milliseconds > longest &&
           !usage.longestSubmitMs.compare_exchange_weak(longest, milliseconds)) {
    }
}

}  // namespace

Queue::Queue(const Device& device)
    : device_(device),
      staging_(device, kStagingBytes, "transfers", Memory::Host),
      receipt_(device, sizeof(uint32_t), "transfers", Memory::Host) {
    const VolkDeviceTable& vk = device.table();
    constexpr std::string_view kAction = "prepare the device's queue";
    vk.vkGetDeviceQueue(device.handle(), device.adapter().queueFamily, 0, &queue_);

    const VkCommandPoolCreateInfo poolInfo{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = device.adapter().queueFamily,
    };
    commandPool_ =
        device.create(vk.vkCreateCommandPool, vk.vkDestroyCommandPool, poolInfo, kAction);
    const VkCommandBufferAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = commandPool_.get(),
        .commandBufferCount = 1,
    };
    check(vk.vkAllocateCommandBuffers(device.handle(), &allocation, &commandBuffer_), kAction);

    const VkFenceCreateInfo fenceInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    fence_ = device.create(vk.vkCreateFence, vk.vkDestroyFence, fenceInfo, kAction);
    if (device.adapter().timestampBits > 0) {
        const VkQueryPoolCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
            .queryType = VK_QUERY_TYPE_TIMESTAMP,
            .queryCount = 2,
        };
        timestamps_ = device.create(vk.vkCreateQueryPool, vk.vkDestroyQueryPool, info, kAction);
    }
}

void Queue::recordCommands(const std::function<void(Commands&)>& record) {
    const auto staged = std::exchange(staged_, {});  // a failure may take their buffers away
    const auto toClear = std::exchange(toClear_, {});
    const VolkDeviceTable& vk = device_.table();
    check(vk.vkResetCommandPool(device_.handle(), commandPool_.get(), 0), "record commands");
    const VkCommandBufferBeginInfo begin{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    check(vk.vkBeginCommandBuffer(commandBuffer_, &begin), "record commands");
    VkQueryPool clock = timestamps_.get();
    if (clock) {
        vk.vkCmdResetQueryPool(commandBuffer_, clock, 0, 2);
        vk.vkCmdWriteTimestamp(commandBuffer_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, clock, 0);
    }
    Commands commands(device_, commandBuffer_);
    for (VkBuffer buffer : toClear) vk.vkCmdFillBuffer(commandBuffer_, buffer, 0, VK_WHOLE_SIZE, 0);
    if (!toClear.empty()) commands.barrier();
    for (const auto& [to, region] : staged)
        vk.vkCmdCopyBuffer(commandBuffer_, staging_.handle(), to, 1, &region);
    if (!staged.empty()) commands.barrier();
    record(commands);
    commands.barrier();
    commands.clear(receipt_);
    commands.barrierToHost();
    if (clock)
        vk.vkCmdWriteTimestamp(commandBuffer_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, clock, 1);
    check(vk.vkEndCommandBuffer(commandBuffer_), "record commands");
}

double Queue::timestampMs() const {
    std::array<uint64_t, 2> ticks{};
    check(device_.table().vkGetQueryPoolResults(device_.handle(), timestamps_.get(), 0, 2,
                                                sizeof(ticks), ticks.data(), sizeof(uint64_t),
                                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read the device's clock");
    const Adapter& adapter = device_.adapter();
    const uint64_t elapsed = (ticks[1] - ticks[0]) & ~uint64_t{0} >> (64 - adapter.timestampBits);
    return static_cast<double>(elapsed) * adapter.limits.timestampPeriod * 1e-6;
}

// A thread that sleeps wakes late and to cold caches, which shows in a loop of small pictures. So
// it polls while submits are brief. A software device needs the core.
VkResult Queue::waitForFence() {
    constexpr double kBriefSeconds = 0.004;
    const VolkDeviceTable& vk = device_.table();
    const Stopwatch waited;
    if (lastWaitSeconds_ < kBriefSeconds && !device_.adapter().isSoftware()) {
        while (waited.seconds() < kBriefSeconds &&
               vk.vkGetFenceStatus(device_.handle(), fence_.get()) == VK_NOT_READY)
            std::this_thread::yield();
    }
    const VkResult result =
        vk.vkWaitForFences(device_.handle(), 1, &fence_.get(), VK_TRUE, UINT64_MAX);
    lastWaitSeconds_ = waited.seconds();
    return result;
}

double Queue::submit(const std::function<void(Commands&)>& record) {
    const VolkDeviceTable& vk = device_.table();
    recordCommands(record);
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &commandBuffer_,
    };
    check(vk.vkResetFences(device_.handle(), 1, &fence_.get()), "submit work");
    *receipt_.mapped() = std::byte{1};
    const Stopwatch stopwatch;
    {
        const auto lock = device_.lockQueue();
        check(vk.vkQueueSubmit(queue_, 1, &info, fence_.get()), "submit work");
    }
    VkResult result = waitForFence();
    // A wait on a lost device may report success, and what was to be read would then be stale.
    if (result == VK_SUCCESS && *receipt_.mapped() != std::byte{0}) result = VK_ERROR_DEVICE_LOST;
    check(result, "finish the device's work");
    const double wallMs = 1000 * stopwatch.seconds();
    // A clock that was reset meanwhile, as by a suspend, reads as a huge time.
    const double milliseconds = timestamps_.get() ? std::min(timestampMs(), wallMs) : wallMs;
    addSubmit(device_.usage(), milliseconds);
    return milliseconds;
}

VkResult Queue::present(VkSwapchainKHR swapchain, uint32_t image) {
    const VkPresentInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .swapchainCount = 1,
        .pSwapchains = &swapchain,
        .pImageIndices = &image,
    };
    const auto lock = device_.lockQueue();
    return device_.table().vkQueuePresentKHR(queue_, &info);
}

void Queue::finishPresenting() noexcept {
    const auto lock = device_.lockQueue();
    // If this fails, so does the next submit, which can throw.
    std::ignore = device_.table().vkQueueWaitIdle(queue_);
}

void Queue::write(const Buffer& to, std::span<const std::byte> bytes) {
    stage(to, 0, bytes);
    flush();
}

void Queue::stage(const Buffer& to, uint64_t offset, std::span<const std::byte> bytes) {
    device_.usage().sentBytes += bytes.size();
    while (!bytes.empty()) {
        const VkBufferCopy last = staged_.empty() ? VkBufferCopy{} : staged_.back().second;
        const uint64_t used = last.srcOffset + last.size;
        const uint64_t size = std::min(kStagingBytes - used, bytes.size());
        std::memcpy(staging_.mapped() + used, bytes.data(), size);
        staged_.emplace_back(to.handle(), VkBufferCopy{used, offset, size});
        if (used + size == kStagingBytes) flush();
        offset += size;
        bytes = bytes.subspan(size);
    }
}

void Queue::flush() {
    if (!staged_.empty() || !toClear_.empty()) submit([](Commands&) {});
}

void Queue::read(const Buffer& from, uint64_t offset, std::span<std::byte> bytes) {
    for (uint64_t done = 0; done < bytes.size(); done += kStagingBytes) {
        const uint64_t size = std::min(kStagingBytes, bytes.size() - done);
        submit([&](Commands& c) {
            c.copy(from, staging_, {.srcOffset = offset + done, .size = size});
        });
        std::memcpy(&bytes[done], staging_.mapped(), size);
    }
}

void Queue::readInPieces(const std::function<const Buffer&(Commands&)>& record,
                         const std::function<void(uint64_t, std::span<const std::byte>)>& use) {
    const Buffer* from = nullptr;
    for (uint64_t done = 0; from == nullptr || done < from->bytes(); done += kStagingBytes) {
        uint64_t size = 0;
        submit([&](Commands& commands) {
            if (from == nullptr) from = &record(commands);
            size = std::min(kStagingBytes, from->bytes() - done);
            commands.barrier();
            commands.copy(*from, staging_, {.srcOffset = done, .size = size});
        });
        use(done, {staging_.mapped(), size});
    }
}

}  // namespace raypool::gpu
