#pragma once

#include "raypool/image.hpp"

namespace raypool::scene {

enum class Studio { Neutral, Soft, Contrast, Rim, Warm };

// A photographer's studio as a latitude-longitude map: a backdrop and a few softboxes, placed for
// the default orbit. In the neutral one, a surface facing that view shows its own albedo.
Image paintStudio(Studio studio = Studio::Neutral);

}  // namespace raypool::scene
