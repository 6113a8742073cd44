#include "render/kernel_cache.hpp"

#include <algorithm>

namespace raypool::render {

KernelCache::Pending KernelCache::start(gpu::Spirv code, const std::vector<uint32_t>& constants,
                                        uint32_t texelBuffers) {
    auto& [kernel, lastAsked] = kernels_[{code.data(), constants}];
    lastAsked = ++asked_;
    if (!kernel)
        kernel = std::make_shared<gpu::Kernel>(device_, code, constants, &uniforms_, texelBuffers);
    return {kernel};
}

bool KernelCache::isCompiling() const {
    return std::ranges::any_of(
        kernels_, [](const auto& entry) { return entry.second.kernel->isCompiling(); });
}

void KernelCache::trim(size_t most) {
    const auto age = [](const auto& entry) { return entry.second.lastAsked; };
    while (kernels_.size() > most) kernels_.erase(std::ranges::min_element(kernels_, {}, age));
}

}  // namespace raypool::render
