#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "apps/cli/render_options.hpp"
#include "batch/job.hpp"

namespace raypool::cli {

// What `batch` was asked for.
struct BatchOptions {
    RenderOptions render;
    batch::Job job;  // the part that options set directly
    std::vector<std::filesystem::path> scenes;
    std::filesystem::path list;
    std::filesystem::path root;
    std::filesystem::path poses;
    std::optional<uint32_t> turntable;
    std::optional<uint32_t> sphere;
    std::optional<std::pair<double, double>> frames;
    double fps = 24;
    bool normalizeGiven = false;
};

// The options' setters refer to `into`.
std::vector<OptionGroup> batchOptionGroups(BatchOptions& into);

// Checks the options together, and reads the list, the poses and the environment.
batch::Job jobOf(const BatchOptions& options);

// describeBatch as release 0.1 did it, which chose nothing and read less of the poses.
batch::Description describeBatchAsFirstRelease(const RenderOptions& options, const batch::Job& job);

}  // namespace raypool::cli
