#pragma once

#include <future>
#include <map>
#include <utility>
#include <vector>

#include "gpu/kernel.hpp"
#include "interop/features.h"

namespace raypool::render {

// The specialization constants of interop/bindings.glsl. The first two and the last are the
// kernel's own to explain.
inline std::vector<uint32_t> constantsOf(uint32_t first, uint32_t second,
                                         interop::Features features, uint32_t last) {
    return {first, second, features.x, features.y, features.z, last};
}

// Compiles each kernel once, and several side by side.
class KernelCache {
public:
    using Pending = std::shared_future<gpu::Kernel>;

    KernelCache(const gpu::Device& device, const gpu::Buffer& uniforms)
        : device_(device), uniforms_(uniforms) {}

    // A kernel lasts as long as any copy of its future.
    Pending start(gpu::Spirv code, const std::vector<uint32_t>& constants);

    size_t size() const { return kernels_.size(); }
    void clear() { kernels_.clear(); }

private:
    const gpu::Device& device_;
    const gpu::Buffer& uniforms_;
    std::map<std::pair<const uint32_t*, std::vector<uint32_t>>, Pending> kernels_;
};

}  // namespace raypool::render
