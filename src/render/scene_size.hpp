// Whether a scene fits a device's memory, and what to say if it does not.
#pragma once

#include <cstdint>

#include "gpu/device.hpp"
#include "pack/layout.hpp"
#include "raypool/error.hpp"

namespace raypool::render {

// Of the triangles, vertices, BVHs and textures. The estimate errs on the small side.
uint64_t deviceBytesOf(const scene::World& world, const pack::Layout& layout);

// Throws OutOfMemory if so large a scene would not fit even if raypool held nothing else there.
// Some drivers would take it, and then page it in and out at a small part of their speed.
void requireRoomForScene(const gpu::Device& device, uint64_t bytes);

// `cause`, and if that is a lack of memory, the sizes of the scene and of the device.
Error withSceneSize(const Error& cause, const gpu::Device& device, uint64_t bytes);

}  // namespace raypool::render
