#pragma once

#include <future>
#include <memory>
#include <unordered_map>
#include <vector>

#include "pack/instances.hpp"
#include "render/driver_blas.hpp"
#include "render/posing.hpp"

namespace raypool::render {

// For TreeBuilder::Auto: whether the device's BVH is likely to finish the picture sooner.
bool prefersDeviceBvh(const gpu::Adapter& adapter, uint64_t triangles, uint64_t expectedPaths);

struct Blas {
    pack::BlasExtent extent;
    DeviceSoup arrays;
    bool isBuiltOnDevice = false;
    std::unique_ptr<PosableMesh> posable;  // null if it is rigid
    DriverBlas driver;                     // with pack::Options::forDriver
};

// The BLASes of the latest layout, on the device.
class BlasCache {
public:
    BlasCache(gpu::Heap& heap, device_bvh::Builder& builder) : heap_(heap), builder_(builder) {}

    // Drops what the layout lacks, makes what is new, and poses what has moved. When it returns,
    // the extents are final. The host may still be building on other threads, which never call
    // Vulkan, so the caller can use the queue until `finish`.
    // Returns whether any is new.
    bool begin(const pack::Layout& layout, const pack::Options& options);
    // Returns the seconds that building took.
    double finish();

    // In the layout's order.
    const std::vector<Blas*>& all() const { return inOrder_; }

private:
    // A new BLAS, on its way to the device.
    struct Fresh {
        const pack::BlasSource* source;
        Blas* blas;
        pack::Soup soup;
        std::vector<interop::WideNode> nodes;
    };

    std::vector<Fresh> keepAndAdd(const pack::Layout& layout, const pack::Options& options);
    void startBuilds(std::vector<Fresh> fresh, const pack::Options& options);
    // False if memory is short.
    bool buildOnDevice(const Fresh& fresh);
    void upload(const Fresh& fresh);
    void uploadForDriver(std::vector<Fresh> fresh);

    gpu::Heap& heap_;
    device_bvh::Builder& builder_;
    Poser poser_{heap_};
    std::unordered_map<pack::BlasSource, Blas, pack::BlasSource::Hash> blases_;
    std::vector<Blas*> inOrder_;
    TreeBuilder asked_ = TreeBuilder::Auto;
    bool isForDriver_ = false;
    double buildSeconds_ = 0;
    std::vector<Fresh> onHost_;
    std::future<double> hostSeconds_;  // last, so that it is waited for before the rest goes
};

}  // namespace raypool::render
