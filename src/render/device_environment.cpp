#include "render/device_environment.hpp"

#include <cmath>

namespace raypool::render {

void DeviceEnvironment::upload(const Environment& environment, pack::EnvironmentDraws draws) {
    environment_.reset();
    const pack::EnvironmentLight packed = pack::packEnvironment(*environment, draws);
    texels_ = queue_.upload(environment->rgba, "the environment");
    table_ = queue_.upload(packed.table, "the environment's sampling table");
    onDevice_ = {.texels = texels_.address(),
                 .table = table_.address(),
                 .size = packed.size,
                 .cells = packed.cells};
    environment_ = environment;
    draws_ = draws;
}

StagedEnvironment DeviceEnvironment::stage(const RenderSettings& settings) {
    // The ground is lit by light samples alone.
    const bool isAlone = settings.sampling == Sampling::Light || settings.ground;
    const pack::EnvironmentDraws draws =
        isAlone ? pack::EnvironmentDraws::Alone : pack::EnvironmentDraws::BesideBsdf;
    if (settings.environment != environment_ || draws != draws_)
        upload(settings.environment, draws);
    StagedEnvironment staged{onDevice_};
    // The BSDF's own samples are already the best for a uniform environment.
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
