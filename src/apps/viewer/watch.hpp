#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

namespace raypool::viewer {

// Notices when files change. It polls, which also works on network drives and when an editor
// replaces a file instead of writing to it.
class Watch {
public:
    // From now on, watches just these. One that it already watched keeps a change not yet told.
    void follow(const std::vector<std::filesystem::path>& files);

    // True once for each change, after the files have stayed the same from one call to the next.
    // So a file that is still being written is left alone.
    bool changed();

private:
    struct Stamp {
        std::filesystem::file_time_type written;
        uintmax_t bytes;
        bool operator==(const Stamp&) const = default;
    };
    static Stamp stampOf(const std::filesystem::path& file);

    std::map<std::filesystem::path, Stamp> stamps_;
    bool unsettled_ = false;
};

}  // namespace raypool::viewer
