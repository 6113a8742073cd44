#pragma once

#include <functional>
#include <span>
#include <string>

#include "gpu/adapter.hpp"

namespace raypool::gpu {

// As std::getenv.
using Variables = std::function<const char*(const char* name)>;

// The usable adapter that `selector` names: "auto", "gpu", an index, a UUID or part of a name.
// The first two honour the variables by which a job is given its GPU, such as CUDA_VISIBLE_DEVICES,
// which Vulkan itself ignores. Throws if there is none.
Adapter chooseAdapter(std::span<const Adapter> adapters, const std::string& selector,
                      const Variables& variables);

// The same, from this machine's adapters and this process's environment.
Adapter chooseAdapter(const std::string& selector);

}  // namespace raypool::gpu
