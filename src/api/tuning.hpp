// What a benchmark needs beyond the public API: the knobs of the work pool and the integrator,
// their counters, and the pool's self-test. Each Renderer here must be on a Vulkan device.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/files.hpp"      // IWYU pragma: export
#include "core/reports.hpp"    // IWYU pragma: export
#include "core/stopwatch.hpp"  // IWYU pragma: export
#include "pool/check.hpp"      // IWYU pragma: export
#include "pool/self_test.hpp"  // IWYU pragma: export
#include "raypool/renderer.hpp"

namespace raypool::tuning {

// A ray-tracing pipeline's slots a lane and their spread, as in render::LaunchLayout. Release 0.1
// fixed a third number, which has no effect.
using Launch = std::array<uint32_t, 3>;

// How Traversal::Driver is launched; empty where it uses ray queries. Throws a Device error if the
// device's driver traces no rays.
std::optional<Launch> usualLaunch(const Renderer& renderer);

// Whether Traversal::Auto takes the driver.
bool prefersDriver(const Renderer& renderer);

// The next setScene builds this traversal's BVH.
void expectTraversal(Renderer& renderer, Traversal traversal);

// How many kernels the renderer's device has compiled, or loaded from a cache.
uint64_t compiledKernels(const Renderer& renderer);

// What is not set has its usual value. None changes the picture by more than rounding.
struct Knobs {
    std::function<void(pool::Shape&)> adjustShape = [](pool::Shape&) {};
    std::optional<bool> wavefront;
    std::optional<Launch> launch;
};

// They hold from the next restart on. No sample is then guided, so that paths can be counted.
void setKnobs(Renderer& renderer, const Knobs& knobs);

// Since the last restart, by the device's clock.
double deviceMs(const Renderer& renderer);

// The rest of these need a picture of Traversal::Compute.
bool usesWavefront(const Renderer& renderer);

// Restarts the renderer and adds samples, as was just done. The calls that take one count the work
// in place of the light, so the picture is lost.
using Retake = std::function<void()>;

// The share of a subgroup that takes a step of traversal together, as a mean over paths.
double lanesBusy(Renderer& renderer, const Retake& retake);

// Where a scene's time goes. Each array is of nodes, triangles and shading, or its first two.
struct Profile {
    double raysPerPath = 0;
    std::array<double, 2> perRay{};
    std::array<double, 3> lanesBusy{};
    // Shares of the time that is not the film's. The last includes starting and ending rays. It
    // needs a shader clock.
    std::optional<std::array<double, 3>> timeShares;
    std::array<double, 2> turnsPerSecond{};  // of whole subgroups
    double fetchedBytesPerSecond = 0;        // nodes and triangles, mostly from caches
    double filmShare = 0;                    // of the device's time; the rest is tracing
    std::vector<std::pair<std::string, uint64_t>> kernel;  // the driver's own counts
};

// One scheduler on one workload.
struct Timing {
    std::string workload;
    pool::Shape shape;
    uint64_t items = 0;    // of a scene, paths
    double bestMs = 0;     // by the device's clock
    uint64_t submits = 0;  // in the best run
    double lanesBusy = 0;
    bool correct = true;

    void addRun(double milliseconds, uint64_t runSubmits);
};

// `timing` is that of the renderer's picture.
Profile profileOf(Renderer& renderer, const Retake& retake, const Timing& timing);

// Runs cheap, even and heavy-tailed items through the pool alone, and checks each one's result.
std::vector<Timing> timeItems(const Renderer& renderer, std::span<const Scheduler> schedulers,
                              const Knobs& knobs, uint32_t items, uint32_t runs);

// As pool::checkPool, on the renderer's device.
pool::CheckReport checkPool(const Renderer& renderer, uint64_t items);

}  // namespace raypool::tuning
