#pragma once

#include <string_view>

#include "scene/world.hpp"

namespace raypool::scene {

// What makes the punctual lights of a file as bright as its author saw them, beside its emitters.
// That is 1 / 683 if `generator` is Blender's exporter and the punctual lights are too strong
// without it, else 1.
float chooseLightScale(const World& world, std::string_view generator);

}  // namespace raypool::scene
