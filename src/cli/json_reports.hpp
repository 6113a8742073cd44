#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "raypool/raypool.hpp"

// All that the program writes as JSON. docs/command-line.md lists the fields.
namespace raypool::cli {

struct Timings {
    double load = 0;    // the scene and the environment
    double build = 0;   // the tree, the upload and the pipeline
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
};

std::string toJson(const RenderReport& report);
std::string toJson(const SceneInfo& info);
std::string toJson(const std::vector<DeviceInfo>& devices);
std::string toJson(const ImageDifference& difference);

}  // namespace raypool::cli
