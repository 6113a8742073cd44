#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>

#include "api/budget.hpp"
#include "batch/description.hpp"
#include "raypool/renderer.hpp"

namespace raypool::cli {

struct Checkpoint {
    std::filesystem::path file;  // empty for none
    double everySeconds = 300;
    batch::Description description;
};

// Loads the checkpoint into a renderer that was just restarted, if its file is there.
void resumeFrom(const Checkpoint& checkpoint, Renderer& renderer, const api::Budget& budget);

struct Rendered {
    double seconds = 0;                 // that the renderer took
    std::exception_ptr unsavedBecause;  // if the checkpoint lacks the last samples
};

// Adds samples until the budget is spent or a signal asks to stop, and saves the checkpoint on the
// way and at the end. A checkpoint that cannot be written does not cost the samples in hand.
Rendered renderWithin(Renderer& renderer, const api::Budget& budget, const Checkpoint& checkpoint,
                      uint64_t pixels, bool showProgress);

}  // namespace raypool::cli
