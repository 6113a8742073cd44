#pragma once

#include <filesystem>
#include <string_view>

namespace raypool::viewer {

// Gives saved files the names PREFIX-001, PREFIX-002 and on. A number is free only if no kind of
// file has it, so neither a save nor the render of a saved view replaces anything.
class SaveNames {
public:
    std::filesystem::path next(const std::filesystem::path& prefix, std::string_view extension);

private:
    int taken_ = 0;  // a picture may not be on disk yet
};

}  // namespace raypool::viewer
