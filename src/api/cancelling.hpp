#pragma once

#include <cstdint>
#include <functional>

#include "raypool/renderer.hpp"

namespace raypool::api {

// Renderer::addSamples, but it asks `isCancelled`, if that is set, after each of a device's
// submits. Once that says yes, it returns false and the renderer needs a restart.
bool addSamplesUnless(Renderer& renderer, uint32_t count, const std::function<bool()>& isCancelled);

// Does now, in the same way, the denoising on a device that the pictures would wait for.
bool denoiseUnless(Renderer& renderer, const std::function<bool()>& isCancelled);

}  // namespace raypool::api
