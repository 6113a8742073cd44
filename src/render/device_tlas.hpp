#pragma once

#include "pack/instances.hpp"
#include "pack/tlas.hpp"
#include "render/device_soup.hpp"
#include "render/device_table.hpp"

namespace raypool::render {

// The BVH over the latest instances, on the device.
class DeviceTlas {
public:
    DeviceTlas(gpu::Heap& heap, device_bvh::Builder& builder) : heap_(heap), builder_(builder) {}

    // Only its nodes and triangles are set.
    interop::Geometry update(const pack::Instances& placed, const pack::Options& options);

    uint64_t bytes() const { return bytes_; }

private:
    gpu::Heap& heap_;
    device_bvh::Builder& builder_;
    pack::HostTlas onHost_;
    DeviceTable<interop::WideNode> nodes_{heap_, "the scene's BVH"};
    DeviceTable<interop::Triangle> leaves_{heap_, "the scene's instances"};
    DeviceSoup builtOnDevice_;
    uint64_t bytes_ = 0;
};

}  // namespace raypool::render
