#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "api/tuning.hpp"
#include "apps/bench/bench.hpp"

namespace raypool::bench {

// One scheduler, or one launch of the driver, on one workload.
struct Row : tuning::Timing {
    bool wavefront = false;
    bool byDriver = false;
    std::optional<tuning::Launch> launch;  // unless the driver has ray queries
    std::optional<tuning::Profile> profile;
    double buildMs = 0;    // packing the scene, its BVH included
    double compileMs = 0;  // and preparing the picture
};

// What a small frame costs after each kind of edit.
struct EditRow {
    static constexpr std::array<std::string_view, 3> kEdits{"camera", "object", "material"};

    std::string workload;
    uint32_t objects = 0;
    uint32_t side = 0;                             // of the frame, in pixels
    uint32_t frames = 0;                           // of each kind
    std::array<double, kEdits.size()> medianMs{};  // by the wall clock
    std::array<uint64_t, kEdits.size()> compiledKernels{};
};

struct Results {
    std::vector<Row> rows;
    std::vector<EditRow> edits;
};

inline bool isSoftware(const Renderer& renderer) {
    return renderer.device().type == "software";
}

// Leaves a scheduler or a launch for each row that a scene is to get.
void chooseTraversals(Options& options, const Renderer& renderer);

// What suits the device, for the made-up items and for the pool's check.
uint32_t usualItems(const Renderer& renderer);
uint64_t usualItemsToCheck(const Renderer& renderer);

tuning::Knobs knobsOf(const Options& options);

// Black if the scene has a light, else the studio. No meter has a say, so figures stay comparable.
Environment environmentFor(const Scene& scene);

std::vector<Row> timeScene(Renderer& renderer, const std::string& name, const Scene& scene,
                           const Options& options);
EditRow timeEdits(Renderer& renderer, const std::string& name, Scene scene, const Options& options);

std::string toTable(const DeviceInfo& device, const Results& results);
std::string toJson(const DeviceInfo& device, const Results& results);
std::string toTable(const pool::CheckReport& report);
std::string toJson(const DeviceInfo& device, const pool::CheckReport& report);

}  // namespace raypool::bench
