#pragma once

#include "raypool/image.hpp"
#include "raypool/settings.hpp"

namespace raypool {

// What Renderer::chooseLook picks for a scene. Each is an ordinary setting: copy it into your
// RenderSettings and DisplaySettings, unless you have a value of your own.
struct Look {
    Environment environment;  // the one given, else the studio or black
    float environmentStrength = 1;
    float exposureStops = 0;
    ToneCurve toneCurve = ToneCurve::Neutral;
};

}  // namespace raypool
