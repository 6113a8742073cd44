#pragma once

#include <vector>

#include "pack/lights.hpp"
#include "render/device_soup.hpp"
#include "render/device_table.hpp"

namespace raypool::render {

// The latest world's lights on the device.
class DeviceLights {
public:
    explicit DeviceLights(gpu::Heap& heap) : heap_(heap) {}

    // The light tree is built again only if one of its lights differs. `earlier` is the world of
    // the last call, or null.
    interop::Lights update(const scene::World& world, pack::LightList list,
                           const scene::World* earlier);

private:
    gpu::Heap& heap_;
    pack::LightList list_;
    DeviceSoup emitters_;
    std::vector<gpu::Block> blocks_;
    DeviceTable<interop::PunctualLight> suns_{heap_, "the scene's lights"};
    interop::Lights onDevice_{};
};

}  // namespace raypool::render
