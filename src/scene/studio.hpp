#pragma once

#include "raypool/image.hpp"

namespace raypool::scene {

// A photographer's studio as a latitude-longitude map: a grey backdrop and three softboxes, placed
// for the default orbit. Its light is neutral, and a surface facing that view shows its own albedo.
Image paintStudio();

}  // namespace raypool::scene
