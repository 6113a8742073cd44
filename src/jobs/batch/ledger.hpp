#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <unordered_map>

#include "jobs/batch/plan.hpp"

// A scene's ledger has a line for each file that was written to its folder. It shows which files
// are the batch's own and unedited, mostly without reading them. It may lack lines, as after a
// crash; those files are then judged by their content.
namespace raypool::jobs {

enum class FileState {
    Missing,
    Own,       // as it was written
    Edited,    // whole, but not as it was written
    Unlisted,  // whole, and not in the ledger
    Damaged,   // what is left of such a file
    Foreign,   // of another kind
};

constexpr bool isWhole(FileState state) {
    return state == FileState::Own || state == FileState::Edited || state == FileState::Unlisted;
}

// What a file is by its content alone: neither Own nor Edited.
FileState judgeContent(const std::filesystem::path& file);

// Throws InvalidInput for a file that has a name that the batch needs.
[[noreturn]] void throwInTheWay(const std::filesystem::path& file);

class Ledger {
public:
    Ledger(const Batch& job, const SceneEntry& scene);

    FileState stateOf(const std::string& name) const;

    // Moves a draft to its place, and adds its line. Any thread or process may call it.
    // Throws CannotWrite.
    static void moveIn(const Batch& job, const SceneEntry& scene,
                       const std::filesystem::path& draft, const std::string& name);

private:
    struct Line {
        std::string stamp;  // the size and the time of writing
        std::string digest;
    };

    std::filesystem::path folder_;
    std::unordered_map<std::string, Line> lines_;
};

}  // namespace raypool::jobs
