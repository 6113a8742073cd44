#pragma once

#include <optional>

#include "jobs/batch/plan.hpp"
#include "jobs/batch/pose_fields.hpp"

// The lens of a frame of a transforms.json, in the dialects of Nerfstudio, instant-ngp and NeRF.
// Each function throws InvalidInput.
namespace raypool::jobs {

// From w and h.
std::optional<PictureSize> statedSize(const PoseFields& fields);

// Gives a placed camera its lens, and the shot its size. `givenSize` is the job's.
void fitLens(Shot& shot, const PoseFields& fields, std::optional<PictureSize> givenSize,
             PictureSize usualSize);

// The same as release 0.1 did it: it read the vertical field of view alone.
void fitFirstReleasesLens(Shot& shot, const PoseFields& fields);

}  // namespace raypool::jobs
