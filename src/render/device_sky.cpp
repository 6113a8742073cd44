#include "render/device_sky.hpp"

#include <cmath>

namespace raypool::render {

void DeviceSky::upload(const Environment& environment, pack::SkyDraws draws) {
    environment_.reset();
    const pack::Sky sky = pack::packSky(*environment, draws);
    texels_ = queue_.upload(environment->rgba, "the environment");
    table_ = queue_.upload(sky.table, "the environment's sampling table");
    sky_ = {.texels = texels_.address(),
            .table = table_.address(),
            .size = sky.size,
            .cells = sky.cells};
    environment_ = environment;
    draws_ = draws;
}

StagedSky DeviceSky::stage(const RenderSettings& settings) {
    // The ground is lit by light samples alone.
    const bool isAlone = settings.sampling == Sampling::Light || settings.ground;
    const pack::SkyDraws draws = isAlone ? pack::SkyDraws::Alone : pack::SkyDraws::BesideBsdf;
    if (settings.environment != environment_ || draws != draws_)
        upload(settings.environment, draws);
    StagedSky staged{sky_};
    // The BSDF's own samples are already the best for a uniform sky.
    staged.isSampled =
        table_.bytes() > 0 && settings.environmentStrength > 0 && (isAlone || !staged.isUniform());
    const std::vector<float>& rgba = environment_->rgba;
    staged.onDevice.scale =
        settings.environmentStrength *
        (staged.isUniform() ? glm::vec3(rgba[0], rgba[1], rgba[2]) : glm::vec3(1.0f));
    staged.onDevice.rotationTurns =
        static_cast<float>(std::fmod(settings.environmentRotationDegrees, 360.0) / 360);
    return staged;
}

}  // namespace raypool::render
