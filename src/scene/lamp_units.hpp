#pragma once

#include <string_view>

#include "scene/world.hpp"

namespace raypool::scene {

// What makes the lamps of a file as bright as its author saw them, beside its emitters. That is
// 1 / 683 if `generator` is Blender's exporter and the lamps are too strong without it, else 1.
float chooseLampScale(const World& world, std::string_view generator);

}  // namespace raypool::scene
