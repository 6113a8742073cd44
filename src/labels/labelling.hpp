#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "raypool/labels.hpp"
#include "scene/world.hpp"

namespace raypool::labels {

std::map<ObjectId, std::vector<uint32_t>> instancesByObject(const scene::World& world);

// These two throw InvalidArgument if the picture lacks that AOV.
std::span<const float> idsOf(const Image& picture);
std::span<const float> depthsOf(const Image& picture);

}  // namespace raypool::labels
