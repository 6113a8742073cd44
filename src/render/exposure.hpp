#pragma once

#include "gpu/device.hpp"
#include "raypool/image.hpp"

namespace raypool::render {

// The exposure, in stops, that shows a picture's typical brightness as middle grey; 0 if it has no
// light. The sums run on `device`, or on the host if that is null.
float meterExposure(const Image& picture, const gpu::Device* device);

}  // namespace raypool::render
