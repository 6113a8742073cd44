#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "gpu/queue.hpp"
#include "interop/frame.h"
#include "raypool/camera.hpp"
#include "raypool/settings.hpp"
#include "raypool/stats.hpp"
#include "render/device_environment.hpp"
#include "render/scene_bvh.hpp"
#include "scene/world.hpp"

namespace raypool::render {

// What a kernel needs to trace one picture.
struct Staging {
    interop::Frame frame;
    uint32_t features;  // of interop/features.h
};

// A world in a device's memory.
class DeviceScene {
public:
    // It may return while the BVH is still being built. The world must last until `finish`.
    DeviceScene(gpu::Queue& queue, device_bvh::Builder& builder, const scene::World& world,
                pack::Options options = {});

    // Waits for the BVH. So does `stage`.
    void finish();

    uint32_t featuresFor(const RenderSettings& settings,
                         const StagedEnvironment& environment) const;
    Staging stage(const Camera& camera, const RenderSettings& settings,
                  const StagedEnvironment& environment);

    const TreeStats& bvhStats() const { return bvhStats_; }

    const interop::Geometry& geometry() const { return frame_.geometry; }

    // The array at one of the geometry's addresses; null for 0.
    const gpu::Buffer* arrayAt(uint64_t address) const {
        const auto array = std::ranges::find(buffers_, address, &gpu::Buffer::address);
        return array == buffers_.end() ? nullptr : &*array;
    }

private:
    uint32_t samplingFeatures(const RenderSettings& settings,
                              const StagedEnvironment& environment) const;

    std::vector<gpu::Buffer> buffers_;
    interop::Frame frame_{};
    uint32_t features_;
    pack::Extent extent_;
    TreeStats bvhStats_;
    std::unique_ptr<BvhBuild> build_;  // null once it is finished
};

}  // namespace raypool::render
