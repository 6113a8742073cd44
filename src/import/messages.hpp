#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "raypool/error.hpp"

namespace raypool::importer {

// Throws InvalidInput. importScene puts the path in front.
template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(ErrorCode::InvalidInput, fmt::format(format, std::forward<Args>(args)...));
}

// A file's own text made fit for a one-line message: quoted, escaped, and cut if it is long.
std::string inQuotes(std::string_view text);

// Throws InvalidArgument unless a file of `sceneCount` scenes has the one that the user chose.
void checkSceneChoice(uint32_t sceneIndex, uint32_t sceneCount);

// Refuses a scene that is past the limit, as soon as a running count shows it.
void checkTriangleCount(uint64_t triangles);

// Lines for the user, in the order first met and each once.
class Remarks {
public:
    template <typename... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        std::string line = fmt::format(format, std::forward<Args>(args)...);
        if (seen_.insert(line).second) lines_.push_back(std::move(line));
    }

    const std::vector<std::string>& lines() const { return lines_; }

private:
    std::unordered_set<std::string> seen_;
    std::vector<std::string> lines_;
};

struct Report {
    Remarks ignored;   // parts of the file that are not rendered
    Remarks warnings;  // faults that were survived
    // Parts that release 0.1 read otherwise, such as "Blender's MTL materials". Work that it stored
    // of such a scene cannot go on.
    Remarks corrections;
};

}  // namespace raypool::importer
