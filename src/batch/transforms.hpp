#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "batch/job.hpp"

// Cameras in Nerfstudio's transforms.json: camera-to-world matrices, with +X right, +Y up and the
// view along -Z, and focal lengths in pixels.
namespace raypool::batch {

std::string describeTransforms(const Job& job, const SceneInfo& scene,
                               const std::vector<Shot>& shots, float exposureStops);

struct Poses {
    std::vector<Shot> shots;
    std::string warning;  // what the file asks of a lens that raypool's cameras cannot do
};

// What the command line says, which wins over the file.
struct PoseOverrides {
    std::optional<Size> size;
    std::optional<double> fovDegrees;
};

// Also reads the original NeRF's files, which give an angle and no size. Throws InvalidInput.
Poses readPoses(const std::filesystem::path& path, const PoseOverrides& overrides, Size usualSize);

}  // namespace raypool::batch
