#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "pool/probe.hpp"
#include "raypool/shots.hpp"
#include "render/tuning.hpp"

namespace raypool::cli {

struct BenchOptions {
    std::vector<std::filesystem::path> scenes;
    std::string device = "auto";
    std::vector<Scheduler> schedulers;
    std::vector<Traversal> traversals;
    std::vector<render::LaunchLayout> launches;  // of the driver; if none, its usual one
    uint32_t runs = 5;
    std::optional<uint32_t> items;
    std::optional<uint32_t> batchSize;
    std::optional<uint32_t> chunkBatches;
    std::optional<uint32_t> workgroups;
    std::optional<uint32_t> workgroupSize;
    std::optional<bool> wavefront;
    std::optional<uint32_t> samples;
    Job job;
    bool json = false;
    bool profile = false;

    void adjust(pool::Shape& shape) const {
        shape.batchSize = batchSize.value_or(shape.batchSize);
        shape.chunkBatches = chunkBatches.value_or(shape.chunkBatches);
        shape.workgroups = workgroups.value_or(shape.workgroups);
        shape.workgroupSize = workgroupSize.value_or(shape.workgroupSize);
    }
};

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
    double buildMs = 0;                      // packing the scene, its BVH included
    double compileMs = 0;                    // and preparing the picture
    double filmShare = 0;                    // of the device's time; the rest is tracing
    std::vector<std::pair<std::string, uint64_t>> kernel;  // the driver's own counts
};

// One scheduler on one workload.
struct BenchRow {
    std::string workload;
    pool::Shape shape;
    uint64_t items = 0;    // of a scene, paths
    double bestMs = 0;     // by the device's clock
    uint64_t submits = 0;  // in the best run
    double lanesBusy = 0;
    bool correct = true;
    bool wavefront = false;
    std::optional<render::LaunchLayout> launch;  // if the driver traced, with no scheduler
    std::optional<Profile> profile;

    void addRun(double milliseconds, uint64_t runSubmits) {
        if (submits != 0 && milliseconds >= bestMs) return;
        bestMs = milliseconds;
        submits = runSubmits;
    }
};

// Cheap, even and heavy-tailed items.
std::vector<BenchRow> benchItems(const gpu::Device& device, const BenchOptions& options);

std::vector<BenchRow> benchScene(const gpu::Device& device, const std::string& name,
                                 const Scene& scene, const BenchOptions& options);

}  // namespace raypool::cli
