#pragma once

#include <cstdint>
#include <exception>

#include "api/budget.hpp"
#include "apps/cli/checkpointing.hpp"
#include "raypool/renderer.hpp"

namespace raypool::cli {

// Whether the picture has all the samples that the budget's count or noise level asks for.
bool isComplete(const Renderer& renderer, const api::Budget& budget);

struct Rendered {
    double seconds = 0;                 // that the renderer took
    bool cutShort = false;              // by a signal
    std::exception_ptr unsavedBecause;  // if the checkpoint lacks the last samples
};

// Adds samples until the budget is spent or a signal asks to stop, and saves the checkpoint on the
// way and at the end. A checkpoint that cannot be written does not cost the samples in hand.
Rendered renderWithin(Renderer& renderer, const api::Budget& budget, Checkpoint& checkpoint,
                      uint64_t pixels, bool showProgress);

}  // namespace raypool::cli
