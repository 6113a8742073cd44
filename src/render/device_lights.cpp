#include "render/device_lights.hpp"

namespace raypool::render {

interop::Lights DeviceLights::update(const scene::World& world, pack::LightList list,
                                     const scene::World* earlier) {
    if (!earlier || !pack::shineAlike(*earlier, list_, world, list)) {
        emitters_ = {};
        blocks_.clear();
        const pack::Lights lights = pack::packLights(world, list);
        emitters_.uploadAttributes(heap_, lights.emitters);
        emitters_.uploadTriangles(heap_, lights.emitters);
        const auto upload = [&](const auto& array) {
            return blocks_.emplace_back(heap_.upload(array, "the scene's light tree")).address();
        };
        onDevice_ = {.emitters = emitters_.geometry(),
                     .nodes = upload(lights.nodes),
                     .patches = upload(lights.patches),
                     .quadtrees = upload(lights.quadtrees),
                     .punctual = upload(list.punctual),
                     .shapes = upload(lights.shapes),
                     .leafCount = static_cast<uint32_t>(lights.patches.size())};
    }
    suns_.set(list.suns);
    onDevice_.suns = suns_.address();
    onDevice_.sunCount = static_cast<uint32_t>(list.suns.size());
    list_ = std::move(list);
    return onDevice_;
}

}  // namespace raypool::render
