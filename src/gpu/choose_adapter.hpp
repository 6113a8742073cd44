#pragma once

#include <optional>
#include <span>
#include <string>

#include "gpu/adapter.hpp"

namespace raypool::gpu {

// The usable adapter that `selector` names: "auto", "gpu", an index, a UUID or part of a name.
// The first two honour `cudaVisibleDevices`, which Vulkan itself ignores. Throws if there is none.
Adapter chooseAdapter(std::span<const Adapter> adapters, const std::string& selector,
                      const std::optional<std::string>& cudaVisibleDevices);

// The same, from this machine's adapters and this process's environment.
Adapter chooseAdapter(const std::string& selector);

}  // namespace raypool::gpu
