#pragma once

#include <string>

#include "jobs/label.hpp"
#include "raypool/run.hpp"

// The JSON of `job.stats`. docs/command-line.md lists its keys.
namespace raypool::jobs {

struct Timings {
    double load = 0;    // the scene and the environment
    double build = 0;   // the BVH, the upload and the pipeline
    double look = 0;    // choosing the light and the exposure
    double render = 0;  // the samples alone
    double total = 0;
};

// Throws CannotWrite now if a report that the job names would replace a file of another kind.
void checkReports(const Job& job);

// `job` has its look, and `chosen` says which of that was not given.
void writeStats(const Job& job, const DeviceInfo& device, const Rendered& rendered,
                const Timings& seconds, const Description& chosen);

// `device` is empty if none was needed.
void writeStats(const Job& job, const std::string& device, const BatchResult& result);

}  // namespace raypool::jobs
