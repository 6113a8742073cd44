#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "raypool/raypool.hpp"

namespace raypool::pool {
struct CheckReport;
}

// All that the program writes as JSON. docs/command-line.md lists the fields.
namespace raypool::cli {

struct BenchRow;

std::string toJson(const SceneInfo& info);
std::string toJson(const std::vector<DeviceInfo>& devices);
std::string toJson(const ImageDifference& difference);
std::string toJson(const DeviceInfo& device, const pool::CheckReport& report);
std::string toJson(const DeviceInfo& device, const std::vector<BenchRow>& rows);

}  // namespace raypool::cli
