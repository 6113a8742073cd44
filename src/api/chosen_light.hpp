#pragma once

#include <cstdint>

#include "api/scene_data.hpp"
#include "raypool/camera.hpp"
#include "raypool/settings.hpp"

namespace raypool::api {

// Lights the pictures whose settings name no environment. It chooses at a file's first picture, and
// keeps to that for other views and poses, so that a turntable or an animation does not flicker.
class ChosenLight {
public:
    // Forgets the choice, unless `scene` is of the same file and is lit in the same way.
    void follow(const Scene& scene);

    // `settings` with an environment.
    RenderSettings apply(const Scene& scene, const Camera& camera, RenderSettings settings);

    // The same with no camera, so it may be wrong until the choice is made.
    RenderSettings guess(const Scene& scene, RenderSettings settings) const;

private:
    uint64_t lineage_ = 0;
    bool hasAddedLights_ = false;
    Environment environment_;  // null until it is chosen
    float strength_ = 1;
};

}  // namespace raypool::api
