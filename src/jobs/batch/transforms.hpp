#pragma once

#include <string>
#include <vector>

#include "jobs/batch/plan.hpp"
#include "jobs/batch/scene_look.hpp"

// Cameras in Nerfstudio's transforms.json: camera-to-world matrices, with +X right, +Y up and the
// view along -Z, and focal lengths in pixels.
namespace raypool::jobs {

constexpr int kTransformsVersion = 1;

constexpr const char* kPinholeModel = "OPENCV";
constexpr const char* kRationalModel = "FULL_OPENCV";
constexpr const char* kFisheyeModel = "OPENCV_FISHEYE";
constexpr const char* kOrthographicModel = "ORTHOPHOTO";  // a focal length is in pixels a metre

std::string describeTransforms(const Batch& job, const SceneInfo& scene,
                               const std::vector<Shot>& shots, const SceneLook& look);

}  // namespace raypool::jobs
