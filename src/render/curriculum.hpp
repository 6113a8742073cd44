#pragma once

#include <cstdint>

#include "raypool/settings.hpp"
#include "render/tuning.hpp"

namespace raypool::render {

// What a pilot must have learned before a sample is traced. It follows from the sample's index and
// the settings alone, and never from how many samples are wanted, so that parts and resumed
// renders agree with a whole one.
struct Curriculum {
    uint32_t flights = 0;             // 0 if the sample is not guided
    uint32_t endSample = UINT32_MAX;  // the first that needs more
};

Curriculum curriculumAt(uint32_t sample, const RenderSettings& settings, const Tuning& tuning);

}  // namespace raypool::render
