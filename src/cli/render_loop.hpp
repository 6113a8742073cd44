#pragma once

#include <cstdint>
#include <optional>

#include "raypool/renderer.hpp"

namespace raypool::cli {

// Rendering ends at whichever is reached first.
struct Budget {
    uint32_t samples = 0;
    std::optional<double> seconds;
};

// Adds samples until the budget is spent or a signal asks to stop, but at least one.
// Returns the seconds that the renderer took.
double renderWithin(Renderer& renderer, const Budget& budget, bool showProgress);

}  // namespace raypool::cli
