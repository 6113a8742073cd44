#pragma once

#include <vector>

#include "raypool/run.hpp"

namespace raypool::jobs {

// What the renderer has now, denoised and metered as the job asks.
Rendered resolveViews(const Renderer& renderer, const Job& job, bool interrupted);

// Of samples that were left out, and of pixels that did not reach the noise level.
void warnOfFlaws(const Rendered& rendered, const Listener& listener);

}  // namespace raypool::jobs
