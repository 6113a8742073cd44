#pragma once

#include <filesystem>
#include <optional>

#include "jobs/batch/plan.hpp"

namespace raypool::jobs {

// What the job says, which wins over the file.
struct PoseOverrides {
    std::optional<PictureSize> size;
    std::optional<double> fovDegrees;  // replaces the whole lens
    bool time = false;
    bool animation = false;
    bool variant = false;
    bool normalization = false;
};

// Reads a transforms.json of Nerfstudio, instant-ngp, the original NeRF or raypool. Throws
// InvalidInput, also for a camera that it could render only roughly.
Poses readPoses(const std::filesystem::path& path, const PoseOverrides& overrides,
                PictureSize usualSize);

}  // namespace raypool::jobs
