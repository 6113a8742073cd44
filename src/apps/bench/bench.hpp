#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "raypool/device.hpp"
#include "raypool/job.hpp"

// What the command line sees of the benchmarks, and of the work pool's check.
namespace raypool::bench {

constexpr uint32_t kLargestWorkgroup = 128;  // that Vulkan promises
extern const uint32_t kMostItems;
extern const uint32_t kMostChunkBatches;

// What is not set gets a value that suits the device.
struct Options {
    std::vector<std::filesystem::path> scenes;
    Job job;  // its device, and the scenes' size, bounces and loading
    std::vector<Scheduler> schedulers;
    std::vector<Traversal> traversals;
    // Of the driver: each is a ray-tracing pipeline's, and an empty one means ray queries.
    std::vector<std::optional<std::array<uint32_t, 3>>> launches;
    uint32_t runs = 5;
    uint32_t objects = 1000;  // that the measure of edits adds to a scene; 0 leaves it out
    std::optional<uint32_t> items;
    std::optional<uint32_t> batchSize;
    std::optional<uint32_t> chunkBatches;
    std::optional<uint32_t> workgroups;
    std::optional<uint32_t> workgroupSize;
    std::optional<bool> wavefront;
    std::optional<uint32_t> samples;
    bool json = false;
    bool profile = false;
};

struct Report {
    DeviceInfo device;
    std::string text;  // a table, or JSON
    bool passed = true;
};

Report run(Options options);

// Tests that the pool does each of at least so many items exactly once.
Report checkPool(const std::string& device, std::optional<uint64_t> items, bool json);

// Runs that check, the laws and the benchmarks on built-in scenes, and writes their results to
// `file` as JSON. `tell` gets a line for each step. Returns whether all passed.
bool writeDeviceReport(const std::string& device, const std::filesystem::path& file,
                       const std::function<void(const std::string&)>& tell);

}  // namespace raypool::bench
