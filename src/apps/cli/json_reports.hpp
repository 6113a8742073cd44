#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "batch/run.hpp"
#include "raypool/raypool.hpp"

namespace raypool::pool {
struct CheckReport;
}

// All that the program writes as JSON. docs/command-line.md lists the fields.
namespace raypool::cli {

struct BenchRow;

struct Timings {
    double load = 0;    // the scene and the environment
    double build = 0;   // the BVH, the upload and the pipeline
    double look = 0;    // choosing the light and the exposure
    double render = 0;  // the samples alone
    double total = 0;
};

struct RenderReport {
    std::string_view device;
    std::string_view scheduler;
    const Image& picture;
    RenderStats stats;
    Timings seconds;
    bool interrupted = false;
    DisplaySettings display;
    std::string environment;
    float environmentStrength = 1;
    float lightScale = 1;
    std::vector<std::string> chosen;  // the options that were not given
};

struct BatchReport {
    std::string_view device;  // empty if none was needed
    batch::Tally tally;
    double seconds = 0;
    bool interrupted = false;
};

std::string toJson(const BatchReport& report);
std::string toJson(const RenderReport& report);
std::string toJson(const SceneInfo& info);
std::string toJson(const std::vector<DeviceInfo>& devices);
std::string toJson(const ImageDifference& difference);
std::string toJson(const DeviceInfo& device, const pool::CheckReport& report);
std::string toJson(const DeviceInfo& device, const std::vector<BenchRow>& rows);

}  // namespace raypool::cli
