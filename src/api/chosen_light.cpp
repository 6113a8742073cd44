#include "api/chosen_light.hpp"

#include <utility>

#include "api/default_environment.hpp"
#include "raypool/look.hpp"

namespace raypool::api {

void ChosenLight::follow(const Scene& scene) {
    const Scene::Data& data = scene.data();
    const bool lostItsLights = environment_ == blackEnvironment() && !data.hasLights();
    if (lineage_ != data.lineage() || hasAddedLights_ != data.hasAddedLights() || lostItsLights) {
        environment_.reset();
        strength_ = 1;
    }
    lineage_ = data.lineage();
    hasAddedLights_ = data.hasAddedLights();
}

RenderSettings ChosenLight::apply(const Scene& scene, const Camera& camera,
                                  RenderSettings settings) {
    if (!settings.environment && !environment_) {
        if (scene.data().hasLights() && !hasAddedLights_) {
            RenderSettings plain = settings;
            plain.environmentStrength = 1;
            const Look look = chooseLook(scene, {&camera, 1}, plain);
            environment_ = look.environment;
            strength_ = look.environmentStrength;
        } else {
            environment_ = defaultEnvironment(scene);  // which the meter could not change
        }
    }
    return guess(scene, std::move(settings));
}

RenderSettings ChosenLight::guess(const Scene& scene, RenderSettings settings) const {
    if (settings.environment) return settings;
    settings.environment = environment_ ? environment_ : defaultEnvironment(scene);
    if (settings.environmentStrength == 1) settings.environmentStrength = strength_;
    return settings;
}

}  // namespace raypool::api
