#pragma once

#include <cstdint>

// Input past these is refused by name. docs/limits.md lists them for users.
namespace raypool::limits {

constexpr uint32_t kPictureSide = 16384;
constexpr uint32_t kTextureSide = 32768;
constexpr uint64_t kImagePixels = uint64_t{1} << 28;
constexpr uint64_t kTriangles = uint64_t{1} << 27;  // as placed
constexpr uint32_t kBounces = 1024;
constexpr uint32_t kSamples = uint32_t{1} << 30;  // the first sample plus the count
// Squared areas of larger triangles overflow 32-bit floats.
constexpr double kCoordinate = 1e9;
// Far enough to frame the largest scene through a narrow lens; its square is still a float.
constexpr double kCameraCoordinate = 1e15;

}  // namespace raypool::limits
