#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "gpu/queue.hpp"

namespace raypool::denoiser {

// A dispatch that may be cut between any two workgroups.
struct Step {
    uint32_t workgroups;
    double cost;  // of each, in multiply-adds or their like
    std::function<void(gpu::Commands&, uint32_t first, uint32_t count)> record;
};

// Runs steps one after another, in submits that aim at a length of time, since watchdogs end long
// ones. Where it cuts them changes no result.
class StepRunner {
public:
    StepRunner(gpu::Queue& queue, double submitMs);

    // If `keepGoing` is set, it is asked between submits. Once it says no, this returns false.
    bool run(std::span<const Step> steps, const std::function<bool()>& keepGoing);

private:
    gpu::Queue& queue_;
    double submitMs_;
    double budget_;  // of the next submit, in the steps' costs
};

}  // namespace raypool::denoiser
