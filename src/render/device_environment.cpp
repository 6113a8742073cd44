#include "render/device_environment.hpp"

#include <cmath>

namespace raypool::render {
namespace {

// The ground is lit by light samples alone.
bool lightSamplesAreAlone(const RenderSettings& settings) {
    return settings.sampling == Sampling::Light || settings.ground;
}

}  // namespace

bool wouldSampleEnvironment(const RenderSettings& settings) {
    // The BSDF's own samples are already the best for a uniform environment.
    const bool isUniform = settings.environment->width == 1 && settings.environment->height == 1;
    return settings.environmentStrength > 0 && (lightSamplesAreAlone(settings) || !isUniform);
}

void DeviceEnvironment::upload(const Environment& environment, pack::EnvironmentDraws draws) {
    environment_.reset();
    const pack::EnvironmentLight packed = pack::packEnvironment(*environment, draws);
    texels_ = queue_.upload(environment->rgba, "the environment");
    table_ = queue_.upload(packed.table, "the environment's sampling table");
    onDevice_ = {.texels = texels_.address(),
                 .table = table_.address(),
                 .size = packed.size,
                 .cells = packed.cells};
    sun_ = pack::sunOf(*environment);
    environment_ = environment;
    draws_ = draws;
}

StagedEnvironment DeviceEnvironment::stage(const RenderSettings& settings) {
    const bool isAlone = lightSamplesAreAlone(settings);
    const pack::EnvironmentDraws draws =
        isAlone ? pack::EnvironmentDraws::Alone : pack::EnvironmentDraws::BesideBsdf;
    if (settings.environment != environment_ || draws != draws_)
        upload(settings.environment, draws);
    StagedEnvironment staged{onDevice_};
    staged.isSampled = table_.bytes() > 0 && wouldSampleEnvironment(settings);
    const std::vector<float>& rgba = environment_->rgba;
    staged.onDevice.scale =
        settings.environmentStrength *
        (staged.isUniform() ? glm::vec3(rgba[0], rgba[1], rgba[2]) : glm::vec3(1.0f));
    staged.onDevice.rotationTurns =
        static_cast<float>(std::fmod(settings.environmentRotationDegrees, 360.0) / 360);
    if (sun_ && staged.isSampled) staged.sun = pack::rotated(*sun_, staged.onDevice.rotationTurns);
    return staged;
}

}  // namespace raypool::render
