#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/view.hpp"
#include "pool/probe.hpp"
#include "raypool/settings.hpp"
#include "render/driver_kernel.hpp"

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
    std::optional<uint32_t> samples;
    uint32_t bounces = RenderSettings().bounces;
    LoadOptions load;
    ViewOptions view;
    bool json = false;

    void adjust(pool::Shape& shape) const {
        shape.batchSize = batchSize.value_or(shape.batchSize);
        shape.chunkBatches = chunkBatches.value_or(shape.chunkBatches);
        shape.workgroups = workgroups.value_or(shape.workgroups);
    }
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
    std::optional<render::LaunchLayout> launch;  // if the driver traced, with no scheduler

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
