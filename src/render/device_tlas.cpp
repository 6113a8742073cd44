#include "render/device_tlas.hpp"

#include "render/blas_cache.hpp"

namespace raypool::render {

interop::Geometry DeviceTlas::update(const pack::Instances& placed, const pack::Options& options) {
    const size_t count = placed.leaves.size();
    // The host does a few thousand instances before the device has begun.
    const bool isWanted =
        options.tree == TreeBuilder::Auto
            ? prefersDeviceBvh(heap_.queue().device().adapter(), count, options.expectedPaths)
            : options.tree == TreeBuilder::Device;
    builtOnDevice_ = {};
    if (isWanted) {
        const std::vector<glm::uvec4> noVertices(count);
        if (auto built = builder_.build(
                {placed.leaves, noVertices, placed.extent.bounds, pack::kInstanceCost, false})) {
            builder_.finishFreeing();
            builtOnDevice_.adopt(std::move(*built));
            bytes_ = builtOnDevice_.bvhBytes();
            return builtOnDevice_.geometry();
        }
    }
    onHost_.update(placed.leaves);
    nodes_.set(onHost_.nodes());
    leaves_.set(onHost_.leaves());
    bytes_ = onHost_.nodes().size() * sizeof(interop::WideNode) + count * sizeof(interop::Triangle);
    return {.nodes = nodes_.address(), .triangles = leaves_.address()};
}

}  // namespace raypool::render
