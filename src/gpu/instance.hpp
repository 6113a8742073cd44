#pragma once

#include <span>

#include "gpu/vulkan.hpp"

namespace raypool::gpu {

// The process's one instance, made on first use. There is only one because volk keeps instance
// functions in globals, and it is never destroyed because drivers unload themselves at exit.
VkInstance instance();

// Adds the extensions that a window library needs for its surfaces. It must precede the first use
// of instance().
void enableSurfaces(std::span<const char* const> extensions);

using ValidationListener = void (*)(const char* message);

// Turns on the validation layers, synchronization checks included, and sends their warnings and
// errors to `listener`. It must precede the first use of instance().
void enableValidation(ValidationListener listener);

}  // namespace raypool::gpu
