#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "raypool/labels.hpp"

namespace raypool::labels {

// The mask of each number but 0 in a channel of ids.
std::map<uint32_t, Mask> masksOfIds(std::span<const float> ids, uint32_t width);

uint64_t countPixels(const Mask& mask);
PixelBox boxOf(const Mask& mask);
Mask croppedTo(const Mask& mask, uint32_t width, uint32_t height);

// COCO's compressed run-length encoding: the `counts` of a segmentation.
std::string encodeCocoRle(const Mask& mask, uint32_t width, uint32_t height);

}  // namespace raypool::labels
