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
#include "render/driver_bvh.hpp"

namespace raypool::render {

// What the kernels need to trace some pictures.
struct Staging {
    interop::Frame frame;
    interop::Features features;
    const DeviceSoup* firstBlas = nullptr;
};

// The latest world in a device's memory. It knows meshes and bitmaps by identity, and keeps them
// while they are in use, so an edit sends only what it changed.
class DeviceScene {
public:
    explicit DeviceScene(gpu::Queue& queue) : queue_(queue) {}

    // It may return while BVHs are still being built. After a failure the scene is of no more use.
    void update(std::shared_ptr<const scene::World> world, const pack::Options& asked = {});

    // The same world again, with another pack::Options::forDriver.
    void rebuild(bool forDriver);

    // Waits for the BVHs. So does `stage`.
    void finish();

    interop::Features featuresFor(const RenderSettings& settings,
                                  const StagedEnvironment& environment) const;
    // The queue must be flushed between two calls.
    Staging stage(std::span<const View> views, const RenderSettings& settings,
                  const StagedEnvironment& environment);

    const std::vector<interop::View>& views() const { return views_.held(); }
    // The point of the world that is the kernels' origin.
    const glm::dvec3& origin() const { return placed_.extent.centre; }
    uint32_t instanceOf(uint32_t part) const { return layout_.parts[part]; }
    const TreeStats& bvhStats() const { return bvhStats_; }
    bool hasNewBlases() const { return hasNewBlases_; }
    bool isForDriver() const { return options_.forDriver; }

private:
    const std::vector<Blas*>& blases() const { return blases_.all(); }
    void send(const scene::World* earlier, bool keepsLayout, const pack::Options& options);
    void finishInstances();
    void finishOwnBvh();
    void finishDriverBvh();
    const interop::SunMirrors& sunMirrors(const StagedEnvironment& environment);

    gpu::Queue& queue_;
    gpu::Heap heap_{queue_};
    device_bvh::Builder builder_{queue_};
    std::shared_ptr<const scene::World> given_;
    std::shared_ptr<const scene::World> world_;  // with the poses that the device cannot take baked
    pack::Options options_;
    pack::Layout layout_;
    pack::Instances placed_;
    BlasCache blases_{heap_, builder_};
    DeviceTlas tlas_{heap_, builder_};
    DriverBvh driverBvh_{heap_};
    DeviceTable<interop::Instance> instances_{heap_, "the scene's instances"};
    DeviceTable<interop::Part> parts_{heap_, "the scene's instances"};
    DeviceAppearance appearance_{heap_};
    DeviceLights lights_{heap_};
    DeviceTable<interop::View> views_{heap_, "the views"};
    interop::SunMirrors mirrors_{};
    std::optional<pack::Sun> sunOfMirrors_;
    interop::Frame frame_{};
    interop::Features features_;
    TreeStats bvhStats_;
    uint64_t bytes_ = 0;  // as deviceBytesOf gives them
    bool hasNewBlases_ = false;
    bool hasMoved_ = false;  // any instance, in the last update
    bool isFinished_ = true;
};

}  // namespace raypool::render
