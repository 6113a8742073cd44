#include "render/kernel_cache.hpp"

#include "core/tasks.hpp"

namespace raypool::render {

KernelCache::Pending KernelCache::start(gpu::Spirv code, const std::vector<uint32_t>& constants) {
    Pending& kernel = kernels_[{code.data(), constants}];
    if (!kernel.valid()) {
        kernel = startTask([&device = device_, &uniforms = uniforms_, code, constants] {
            return gpu::Kernel(device, code, constants, &uniforms);
        });
    }
    return kernel;
}

}  // namespace raypool::render
