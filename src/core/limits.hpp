#pragma once

#include <cstdint>

// Input past these is refused by name. docs/limits.md lists them for users.
namespace raypool::limits {

constexpr uint32_t kPictureSide = 16384;
constexpr uint32_t kTextureSide = 32768;
constexpr uint64_t kImagePixels = uint64_t{1} << 28;
constexpr uint64_t kChannelValues = uint64_t{1} << 32;  // of an EXR, besides R, G, B and A
constexpr uint64_t kTriangles = uint64_t{1} << 27;      // as stored; each placed emitter is stored
constexpr uint32_t kInstances = uint32_t{1} << 22;
// A glTF may expand to the allowance plus the ratio times its stored size, up to the cap.
constexpr uint64_t kExpansionAllowance = uint64_t{1} << 30;
constexpr uint64_t kExpansionRatio = 256;
constexpr uint64_t kExpandedBytes = uint64_t{1} << 34;
constexpr uint32_t kJsonLevels = 1000;
constexpr uint32_t kNodeLevels = 100000;
constexpr double kAnimationSeconds = 1e9;
constexpr double kAbsorption = 1e18;          // per metre; times any distance it is still a float
constexpr uint32_t kConcaveCorners = 16384;   // of one face; splitting it takes quadratic time
constexpr uint64_t kPoints = kTriangles / 4;  // of a cloud, where each may be a tetrahedron
constexpr uint32_t kBounces = 1024;
constexpr uint32_t kSamples = uint32_t{1} << 30;  // the first sample plus the count
// Squared areas of larger triangles overflow 32-bit floats.
constexpr double kCoordinate = 1e9;
// Far enough to frame the largest scene through a narrow lens; its square is still a float.
constexpr double kCameraCoordinate = 1e15;
// Of an environment's texels and of its strength, so that their product is far from overflow.
constexpr double kRadiance = 1e12;
constexpr double kLeastFovDegrees = 0.001;
constexpr double kFovDegrees = 179.999;
constexpr double kLeastFStop = 0.001;
constexpr double kFStop = 1e6;
constexpr double kLeastNoise = 1e-5;
constexpr double kAngleDegrees = 1e6;  // past this, a float cannot hold a tenth of a degree
constexpr uint32_t kPicturesPerScene = 100000;  // of a batch
constexpr uint64_t kPosesFileBytes = uint64_t{1} << 28;
constexpr uint32_t kShards = 1000000;
constexpr uint32_t kConfigBytes = uint32_t{1} << 24;  // also of a scene file
constexpr uint32_t kKeyParts = 16;                    // of a dotted key in either
constexpr uint32_t kNestedSceneFiles = 8;
constexpr uint64_t kListBytes = uint64_t{1} << 28;
constexpr uint32_t kListLines = uint32_t{1} << 22;
constexpr uint64_t kSceneFileBytes = uint64_t{1} << 34;  // also of each buffer that it names
constexpr uint64_t kMtlBytes = uint64_t{1} << 26;
constexpr uint32_t kNameBytes = 4096;  // of a path in a file, and of an OBJ's groups and materials
constexpr uint64_t kImageFileBytes = uint64_t{1} << 31;  // stb counts in ints; EXRs have no limit
// A file's textures, decoded, stay below the allowance or the ratio times their stored size.
constexpr uint64_t kTextureAllowance = uint64_t{1} << 32;
constexpr uint64_t kTextureRatio = 128;

}  // namespace raypool::limits
