#pragma once

#include <map>
#include <memory>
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

// Compiles each kernel once.
class KernelCache {
public:
    // A kernel lasts as long as any copy of this.
    struct Pending {
        std::shared_ptr<const gpu::Kernel> kernel;

        // Waits for the compiler.
        const gpu::Kernel& get() const {
            kernel->pipeline();
            return *kernel;
        }
    };

    KernelCache(const gpu::Device& device, const gpu::Buffer& uniforms)
        : device_(device), uniforms_(uniforms) {}

    Pending start(gpu::Spirv code, const std::vector<uint32_t>& constants,
                  uint32_t texelBuffers = 0);

    bool isCompiling() const;

    // Drops all but the `most` kernels that were asked for last.
    void trim(size_t most);

private:
    struct Entry {
        std::shared_ptr<const gpu::Kernel> kernel;
        uint64_t lastAsked = 0;
    };

    const gpu::Device& device_;
    const gpu::Buffer& uniforms_;
    std::map<std::pair<const uint32_t*, std::vector<uint32_t>>, Entry> kernels_;
    uint64_t asked_ = 0;
};

}  // namespace raypool::render
