#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>

#include "jobs/label.hpp"
#include "raypool/image.hpp"

// One picture, rendered in parts that each take other samples. An EXR's attributes say which.
namespace raypool::jobs {

// From each range's first sample to the one after its last.
using SampleRanges = std::map<uint32_t, uint32_t>;

void labelPart(Image& picture, const Label& label, const SampleRanges& samples);

struct Merged {
    Image picture;  // labelled, so that it can be merged again
    Label label;    // with the look of the earliest samples that have one
    SampleRanges ranges;
    uint32_t samples = 0;
};

// The mean of all the samples of at least one EXR. Throws InvalidInput unless they are alike and
// share no sample.
Merged mergeParts(std::span<const std::filesystem::path> files);

// Whether `path` is a further part of that picture, with none of its samples.
bool isAnotherPart(const std::filesystem::path& path, const Merged& merged);

}  // namespace raypool::jobs
