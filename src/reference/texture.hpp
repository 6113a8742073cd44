#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "raypool/image.hpp"
#include "scene/material.hpp"

namespace raypool::reference {

// How red, green and blue are stored. Alpha is always linear. A cut-out's colours are sRGB too, and
// count in filtering by their alpha.
enum class Encoding { Linear, Srgb, CutOut };

// The filtered value at the mesh's `uv`, where `bitmap` is the one that `texture` names.
glm::dvec4 readTexture(const scene::Bitmap& bitmap, const scene::Texture& texture,
                       const glm::dvec2& uv, Encoding encoding);

// The bilinear value of a latitude-longitude map, which repeats in u and clamps in v.
glm::dvec4 readMap(const Image& map, const glm::dvec2& uv);

}  // namespace raypool::reference
