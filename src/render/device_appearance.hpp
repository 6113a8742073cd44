#pragma once

#include <unordered_map>

#include "interop/material.h"
#include "render/device_table.hpp"
#include "scene/world.hpp"

namespace raypool::render {

// The latest world's materials and textures on the device.
class DeviceAppearance {
public:
    explicit DeviceAppearance(gpu::Heap& heap) : heap_(heap) {}

    // Frees the bitmaps that `world` lacks.
    void keepOnly(const scene::World& world);

    // Stages what is new.
    interop::Appearance update(const scene::World& world, bool needsAlbedos);

    // The address of the table that specular surfaces need, which the first call stages.
    uint64_t albedos();

private:
    struct Texels {
        scene::Shared<scene::Bitmap> bitmap;  // so that no other can take its address
        gpu::Block block;
    };

    gpu::Heap& heap_;
    std::unordered_map<const scene::Bitmap*, Texels> texels_;
    DeviceTable<interop::Material> materials_{heap_, "the scene's materials"};
    DeviceTable<interop::Layers> layers_{heap_, "the scene's materials"};
    DeviceTable<interop::Texture> textures_{heap_, "the scene's samplers"};
    gpu::Block albedos_;
};

}  // namespace raypool::render
