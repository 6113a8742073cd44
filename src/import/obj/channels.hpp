#pragma once

#include <array>
#include <cstdint>

#include "scene/material.hpp"

// MTL keeps in separate images what scene::Material keeps in the channels of one.
namespace raypool::importer::obj {

enum class Channel : uint8_t { Red, Green, Blue, Alpha, Grey };

// One channel of a bitmap. With no bitmap it is 1 everywhere.
struct Plane {
    const scene::Bitmap* bitmap = nullptr;
    Channel channel = Channel::Grey;
};

// The RGBA bitmap of these planes, of which at least one has a bitmap. It has the name, size and
// depth of the largest; the others are stretched to it.
scene::Bitmap packChannels(const std::array<Plane, 4>& planes);

bool isOpaque(const scene::Bitmap& bitmap);

// Whether its mean colour is the pale blue of tangent-space normals. Heights are grey.
bool isNormalMap(const scene::Bitmap& bitmap);

}  // namespace raypool::importer::obj
