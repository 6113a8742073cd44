#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "raypool/renderer.hpp"

namespace raypool::api {

// Rendering ends at whichever is reached first.
struct Budget {
    uint32_t samples = 0;
    std::optional<double> seconds;
    bool adaptive = false;  // ... or when every pixel has reached the settings' noise level
};

struct Spent {
    uint32_t samples = 0;
    double seconds = 0;     // inside the renderer
    uint32_t nextCall = 1;  // the samples that it adds in about a quarter of a second
};

// For BuildSettings: about how many paths that many pictures of that size take.
uint64_t expectedPaths(const Budget& budget, uint64_t pixels, uint64_t pictures = 1);

// From 0 to 1.
double shareSpent(const Budget& budget, const Spent& spent);

// Adds samples until the budget is spent, going on from `spent`. Between calls of the renderer it
// asks `keepGoing`, so a picture gets at least one sample.
Spent spendBudget(Renderer& renderer, const Budget& budget, Spent spent,
                  const std::function<bool(const Spent&)>& keepGoing);

}  // namespace raypool::api
