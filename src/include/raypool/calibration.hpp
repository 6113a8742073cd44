#pragma once

#include <cstdint>

#include "raypool/camera.hpp"
#include "raypool/export.hpp"
#include "raypool/objects.hpp"

// Cameras in OpenCV's terms: a camera looks along its +Z, with +X to the right and +Y down.
namespace raypool {

// Throws now what a restart would throw later for this camera.
RAYPOOL_API void validateCamera(const Camera& camera);

// `cameraFromWorld` must only turn and move.
RAYPOOL_API Camera cameraFromOpenCv(const Intrinsics& intrinsics, const Transform& cameraFromWorld,
                                    const Distortion& distortion = {});

// The way back, for any camera. An orthographic one has no intrinsics, and is refused by that call.
RAYPOOL_API Transform cameraFromWorldOf(const Camera& camera);
RAYPOOL_API Intrinsics intrinsicsOf(const Camera& camera, uint32_t width, uint32_t height);

}  // namespace raypool
