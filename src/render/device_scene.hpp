#pragma once

#include <memory>
#include <span>
#include <vector>

#include "interop/features.h"
#include "interop/frame.h"
#include "raypool/renderer.hpp"
#include "render/blas_cache.hpp"
#include "render/device_appearance.hpp"
#include "render/device_environment.hpp"
#include "render/device_lights.hpp"
#include "render/device_tlas.hpp"

namespace raypool::render {

// What the kernels need to trace some pictures.
struct Staging {
    interop::Frame frame;
    interop::Features features;
};

// The latest world in a device's memory. It knows meshes and bitmaps by identity, and keeps them
// while they are in use, so an edit sends only what it changed.
class DeviceScene {
public:
    explicit DeviceScene(gpu::Queue& queue) : queue_(queue) {}

    // It may return while BVHs are still being built. After a failure the scene is of no more use.
    void update(std::shared_ptr<const scene::World> world, const pack::Options& options = {});

    // Waits for the BVHs. So does `stage`.
    void finish();

    interop::Features featuresFor(const RenderSettings& settings,
                                  const StagedEnvironment& environment) const;
    Staging stage(std::span<const View> views, const RenderSettings& settings,
                  const StagedEnvironment& environment);

    const std::vector<interop::View>& views() const { return views_.held(); }
    const TreeStats& bvhStats() const { return bvhStats_; }
    bool hasNewBlases() const { return hasNewBlases_; }

    // For a traversal that keeps BVHs of its own.
    uint64_t updates() const { return updates_; }
    const std::vector<Blas*>& blases() const { return blases_.all(); }
    const pack::Layout& layout() const { return layout_; }
    const std::vector<interop::Instance>& instances() const { return instances_.held(); }
    const std::vector<interop::Part>& parts() const { return parts_.held(); }

private:
    void finishInstances();

    gpu::Queue& queue_;
    gpu::Heap heap_{queue_};
    device_bvh::Builder builder_{queue_};
    std::shared_ptr<const scene::World> world_;
    pack::Options options_;
    pack::Layout layout_;
    pack::Instances placed_;
    BlasCache blases_{heap_, builder_};
    DeviceTlas tlas_{heap_, builder_};
    DeviceTable<interop::Instance> instances_{heap_, "the scene's instances"};
    DeviceTable<interop::Part> parts_{heap_, "the scene's instances"};
    DeviceAppearance appearance_{heap_};
    DeviceLights lights_{heap_};
    DeviceTable<interop::View> views_{heap_, "the views"};
    interop::Frame frame_{};
    interop::Features features_;
    TreeStats bvhStats_;
    uint64_t updates_ = 0;
    bool hasNewBlases_ = false;
    bool hasMoved_ = false;  // any instance, in the last update
    bool isFinished_ = true;
};

}  // namespace raypool::render
