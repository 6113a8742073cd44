#pragma once

#include <filesystem>
#include <optional>

#include "batch/job.hpp"

namespace raypool::batch {

// What the command line says, which wins over the file.
struct PoseOverrides {
    std::optional<Size> size;
    std::optional<double> fovDegrees;  // replaces the whole lens
    bool time = false;
    bool animation = false;
    bool variant = false;
    bool normalization = false;
};

// Reads a transforms.json of Nerfstudio, instant-ngp, the original NeRF or raypool. Throws
// InvalidInput, also for a camera that it could render only roughly.
Poses readPoses(const std::filesystem::path& path, const PoseOverrides& overrides, Size usualSize);

}  // namespace raypool::batch
