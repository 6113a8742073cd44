#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "scene/material.hpp"

// Moves what files keep in their images to the channels where scene::Material wants it.
namespace raypool::importer {

enum class Channel : uint8_t { Red, Green, Blue, Alpha, Grey };

// One channel of a bitmap. With no bitmap it is 1 everywhere.
struct Plane {
    const scene::Bitmap* bitmap = nullptr;
    Channel channel = Channel::Grey;
    std::function<float(float)> curve;  // if set, it remaps the values, within [0, 1]
    // The packed bitmap's point p, from 0 to 1, shows this one's offset + scale * p.
    glm::dvec2 scale{1.0};
    glm::dvec2 offset{0.0};
    bool repeats = true;
};

// The RGBA bitmap of these planes, of which at least one has a bitmap. It has the name, size and
// depth of the largest, and the others are stretched to it. If a plane is scaled, it instead has
// room for each plane's texels, up to 4,096 a side.
scene::Bitmap packChannels(const std::array<Plane, 4>& planes);

// Of that bitmap's texels.
uint64_t packedBytes(const std::array<Plane, 4>& planes);

// Every channel of the result is 1 - factor * alpha.
scene::Bitmap roughnessFromGlossiness(const scene::Bitmap& bitmap, float factor);

// The tangent-space normals of a surface with these heights. Files give heights no unit, so white
// stands above black by an 80th of the image's longer side, and at least by four texels.
scene::Bitmap normalsFromHeights(const scene::Bitmap& bitmap, Channel channel, bool repeats);

bool isOpaque(const scene::Bitmap& bitmap);
bool isGrey(const scene::Bitmap& bitmap);

// Whether its alpha shows a shape on a clear ground, and so is neither unused nor, say, a gloss.
bool isCutOut(const scene::Bitmap& bitmap);

// Whether its mean colour is the pale blue of tangent-space normals. Heights are grey.
bool isNormalMap(const scene::Bitmap& bitmap);

}  // namespace raypool::importer
