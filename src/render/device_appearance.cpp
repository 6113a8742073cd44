#include "render/device_appearance.hpp"

#include "pack/albedos.hpp"
#include "pack/appearance.hpp"

namespace raypool::render {

void DeviceAppearance::keepOnly(const scene::World& world) {
    auto earlier = std::exchange(texels_, {});
    for (const auto& bitmap : world.bitmaps) texels_.insert(earlier.extract(bitmap.get()));
}

interop::Appearance DeviceAppearance::update(const scene::World& world, bool needsAlbedos) {
    std::vector<uint64_t> addresses;
    for (const auto& bitmap : world.bitmaps) {
        if (!texels_.contains(bitmap.get())) {
            texels_.emplace(bitmap.get(),
                            Texels{bitmap, heap_.upload(bitmap->rgba, "the scene's textures")});
        }
        addresses.push_back(texels_.at(bitmap.get()).block.address());
    }
    pack::Appearance packed = pack::packAppearance(world, addresses);
    materials_.set(std::move(packed.materials));
    layers_.set(std::move(packed.layers));
    textures_.set(std::move(packed.textures));
    return {materials_.address(), layers_.address(), textures_.address(),
            needsAlbedos ? albedos() : albedos_.address()};
}

uint64_t DeviceAppearance::albedos() {
    if (albedos_.bytes() == 0) albedos_ = heap_.upload(pack::albedoTable(), "the albedo table");
    return albedos_.address();
}

}  // namespace raypool::render
