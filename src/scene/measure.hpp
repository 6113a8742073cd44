#pragma once

#include <cstdint>

#include "scene/box.hpp"
#include "scene/world.hpp"

namespace raypool::scene {

// The tightest box around what can be seen of the placed triangles, props aside. It bakes any
// deformations.
Box worldBox(const World& world);

// As placed: a mesh used twice counts twice.
uint64_t countTriangles(const World& world);

// The placed triangles that can give light: they have an area, and an emission whose texture is
// not all black.
uint64_t countEmissiveTriangles(const World& world);

}  // namespace raypool::scene
