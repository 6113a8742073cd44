#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gpu/adapter.hpp"

namespace raypool::gpu {

// As std::getenv.
using Variables = std::function<const char*(const char* name)>;
// The UUIDs of the cards that CUDA sees, in its order. Asking starts CUDA, which takes 0.1 s.
using CudaCards = std::function<std::vector<std::string>()>;

// The usable adapter that `selector` names: "auto", "gpu", an index, a UUID or part of a name.
// The first two honour the variables by which a job is given its GPU, such as CUDA_VISIBLE_DEVICES,
// which Vulkan itself ignores. Throws if there is none.
Adapter chooseAdapter(std::span<const Adapter> adapters, const std::string& selector,
                      const Variables& variables, const CudaCards& cudaCards);

// The same, from this machine's adapters, and this process's environment and CUDA.
Adapter chooseAdapter(const std::string& selector);

}  // namespace raypool::gpu
