#pragma once

#include <optional>

#include "batch/job.hpp"
#include "batch/pose_fields.hpp"

// The lens of a frame of a transforms.json, in the dialects of Nerfstudio, instant-ngp and NeRF.
// Each function throws InvalidInput.
namespace raypool::batch {

// From w and h.
std::optional<Size> statedSize(const PoseFields& fields);

// Gives a placed camera its lens, and the shot its size. `givenSize` is the command line's.
void fitLens(Shot& shot, const PoseFields& fields, std::optional<Size> givenSize, Size usualSize);

// The same as release 0.1 did it: it read the vertical field of view alone.
void fitFirstReleasesLens(Shot& shot, const PoseFields& fields);

}  // namespace raypool::batch
