#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "batch/job.hpp"
#include "cli/render_options.hpp"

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
};

// The options' setters refer to `into`.
std::vector<OptionGroup> batchOptionGroups(BatchOptions& into);

// Checks the options together, and reads the list, the poses and the environment.
batch::Job jobOf(const BatchOptions& options);

}  // namespace raypool::cli
