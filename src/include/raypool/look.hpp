#pragma once

#include <span>
#include <string>

#include "raypool/camera.hpp"
#include "raypool/export.hpp"
#include "raypool/image.hpp"
#include "raypool/scene.hpp"
#include "raypool/settings.hpp"

namespace raypool {

// The light and the display that show a scene well. Each is an ordinary setting: copy it into your
// RenderSettings and DisplaySettings, unless you have a value of your own.
struct Look {
    Environment environment;        // the one given, else the studio or black
    float environmentStrength = 1;  // the one given, unless the studio must match strong lights
    float exposureStops = 0;
    ToneCurve toneCurve = ToneCurve::Neutral;
    std::string warning;  // why the picture will be dark all the same; usually empty
};

// Meters the light on what the cameras see, and chooses one look for all of them. Of the settings
// it uses the picture's shape, the bounces and the environment. It needs no device, so it can run
// while another thread opens one, and every device gets the same answer.
RAYPOOL_API Look chooseLook(const Scene& scene, std::span<const Camera> cameras,
                            const RenderSettings& settings);

}  // namespace raypool
