#pragma once

#include <filesystem>
#include <vector>

#include "jobs/aov_files.hpp"
#include "raypool/job.hpp"

// Writes a picture without losing another file. One that the user did not name, such as the EXR
// beside a PNG, is replaced only if raypool wrote it for the same purpose and it is unedited.
namespace raypool::jobs {

struct PictureTarget {
    std::filesystem::path path;
    bool isNamedByUser = true;  // and not just by a config file, which may be a stranger's
    AovFiles aovs;
    // As the command gives them. An EXR with no seal is a PNG's own if these turn it into that PNG.
    DisplaySettings display;
    bool autoExposure = false;
    std::vector<std::filesystem::path> inputs;  // which a picture that goes aside must avoid
};

// Throws CannotWrite if a file is in a finished picture's way.
void checkPictureTarget(const PictureTarget& target);

// Whether only a config file gives that setting.
bool isFromConfig(const Job& job, std::string_view setting);

// The job's output, checked.
PictureTarget targetOf(const Job& job, AovFiles aovs, std::vector<std::filesystem::path> inputs);

enum class Completion { Finished, Interrupted };

// Returns where the picture went. If a file is in its way, that is beside the target, as
// NAME.new.png or NAME.interrupted.png. Only an interrupted picture makes way for another such.
std::filesystem::path writeToTarget(const PictureTarget& target, Image& picture,
                                    const DisplaySettings& display, Completion completion);

// Throws CannotWrite if a file got in the way while a finished picture was being made.
void checkWrittenAsAsked(const PictureTarget& target, const std::filesystem::path& written);

}  // namespace raypool::jobs
