#include "render/device_sky.hpp"

#include <cmath>

#include "pack/sky.hpp"

namespace raypool::render {

void DeviceSky::upload(const Environment& environment) {
    environment_.reset();
    const pack::Sky sky = pack::packSky(*environment);
    texels_ = queue_.upload(sky.texels, "the environment");
    table_ = queue_.upload(sky.table, "the environment's sampling table");
    sky_ = {.texels = texels_.address(),
            .table = table_.address(),
            .size = sky.size,
            .cells = sky.cells};
    environment_ = environment;
}

StagedSky DeviceSky::stage(const RenderSettings& settings) {
    if (settings.environment != environment_) upload(settings.environment);
    StagedSky staged{sky_, table_.bytes() > 0 && settings.environmentStrength > 0};
    const std::vector<float>& rgba = environment_->rgba;
    staged.onDevice.scale =
        settings.environmentStrength *
        (staged.isUniform() ? glm::vec3(rgba[0], rgba[1], rgba[2]) : glm::vec3(1.0f));
    staged.onDevice.rotationTurns =
        static_cast<float>(std::fmod(settings.environmentRotationDegrees, 360.0) / 360);
    return staged;
}

}  // namespace raypool::render
