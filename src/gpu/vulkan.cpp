#include "gpu/vulkan.hpp"

#include <fmt/core.h>

#include "raypool/error.hpp"

namespace raypool::gpu {

void check(VkResult result, std::string_view action) {
    if (result >= VK_SUCCESS) return;
    const auto fail = [&](ErrorCode code, std::string_view cause) {
        return Error(code, fmt::format("cannot {}: {}", action, cause));
    };
    switch (result) {
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            throw fail(ErrorCode::OutOfMemory, "the device is out of memory");
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            throw fail(ErrorCode::OutOfMemory, "the driver is out of host memory");
        case VK_ERROR_DEVICE_LOST:
            throw fail(ErrorCode::Device, "the device was lost (it crashed or was reset)");
        case VK_ERROR_INCOMPATIBLE_DRIVER:
            throw fail(ErrorCode::Device,
                       "no Vulkan driver was found; install your GPU's driver or "
                       "mesa-vulkan-drivers, or use ‹device=reference›");
        default: throw fail(ErrorCode::Device, fmt::format("Vulkan error {}", int{result}));
    }
}

}  // namespace raypool::gpu
