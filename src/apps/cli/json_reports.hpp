#pragma once

#include <string>
#include <vector>

#include "raypool/raypool.hpp"

// What info, devices and compare write as JSON. docs/command-line.md lists the fields.
namespace raypool::cli {

std::string toJson(const SceneInfo& info);
std::string toJson(const std::vector<DeviceInfo>& devices);
std::string toJson(const ImageDifference& difference);

}  // namespace raypool::cli
