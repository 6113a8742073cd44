#pragma once

#include "gpu/queue.hpp"
#include "raypool/image.hpp"
#include "render/film.hpp"

namespace raypool::render {

// Brings the picture and the AOVs asked for to the host.
Image develop(gpu::Queue& queue, const Film& film, const Aovs& aovs);

}  // namespace raypool::render
