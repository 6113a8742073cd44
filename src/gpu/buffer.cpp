#include "gpu/buffer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "raypool/error.hpp"

namespace raypool::gpu {
namespace {

uint32_t chooseMemoryType(const Device& device, uint32_t allowedTypes, Memory memory) {
    VkPhysicalDeviceMemoryProperties offered{};
    vkGetPhysicalDeviceMemoryProperties(device.adapter().handle, &offered);
    const VkMemoryPropertyFlags required =
        memory == Memory::Host
            ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
            : 0;
    const auto isPreferred = [&](const VkMemoryType& type) {
        // The host reads uncached memory dozens of times more slowly.
        return memory == Memory::Host
                   ? (type.propertyFlags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT) != 0
                   : type.heapIndex == device.adapter().heap;
    };
    for (const bool isChoosy : {true, false}) {
        for (uint32_t i = 0; i < offered.memoryTypeCount; ++i) {
            const VkMemoryType& type = offered.memoryTypes[i];
            if ((allowedTypes >> i & 1) != 0 && (type.propertyFlags & required) == required &&
                (!isChoosy || isPreferred(type)))
                return i;
        }
    }
    throw Error(ErrorCode::Device, "the device offers no memory for buffers");
}

}  // namespace

Buffer::Buffer(const Device& device, uint64_t bytes, std::string_view contents, Memory memory)
    : bytes_(bytes) {
    const VolkDeviceTable& vk = device.table();
    const std::string action = fmt::format("allocate {} MiB for {}", (bytes >> 20) + 1, contents);
    if (bytes > device.adapter().maxBufferBytes) {
        throw Error(ErrorCode::OutOfMemory,
                    fmt::format("cannot {}: {} allows {} MiB in one buffer", action,
                                device.info().name, device.adapter().maxBufferBytes >> 20));
    }
    const VkExternalMemoryBufferCreateInfo external{
        .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
        .handleTypes = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT,
    };
    VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = memory == Memory::Exported ? &external : nullptr,
        .size = std::max<uint64_t>(bytes, 256),  // Vulkan has no empty buffers
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
    };
    if (device.adapter().tracesRays()) {
        info.usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR;
    }
    if (device.adapter().hasRayPipelines)
        info.usage |= VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
    buffer_ = device.create(vk.vkCreateBuffer, vk.vkDestroyBuffer, info, action);

    VkMemoryRequirements needs{};
    vk.vkGetBufferMemoryRequirements(device.handle(), handle(), &needs);
    const VkExportMemoryAllocateInfo exported{
        .sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
        .handleTypes = external.handleTypes,
    };
    const VkMemoryAllocateFlagsInfo flags{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .pNext = memory == Memory::Exported ? &exported : nullptr,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    const VkMemoryAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = &flags,
        .allocationSize = needs.size,
        .memoryTypeIndex = chooseMemoryType(device, needs.memoryTypeBits, memory),
    };
    memory_ = device.create(vk.vkAllocateMemory, vk.vkFreeMemory, allocation, action);
    check(vk.vkBindBufferMemory(device.handle(), handle(), memory_.get(), 0), action);
    device.usage().bytes += needs.size;
    charge_ = {&device.usage(), Refund{needs.size}};

    const VkBufferDeviceAddressInfo addressOf{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                              .buffer = handle()};
    address_ = vk.vkGetBufferDeviceAddress(device.handle(), &addressOf);
    if (memory == Memory::Host) {
        void* pointer = nullptr;
        check(vk.vkMapMemory(device.handle(), memory_.get(), 0, VK_WHOLE_SIZE, 0, &pointer),
              action);
        mapped_ = static_cast<std::byte*>(pointer);
    }
}

}  // namespace raypool::gpu
