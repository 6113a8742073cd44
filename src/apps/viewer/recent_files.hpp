#pragma once

#include <filesystem>
#include <vector>

namespace raypool::viewer {

// The scenes that the user last opened or saved, newest first. They are kept in the file `list`,
// which other windows share. One that cannot be read or written costs only the list.
class RecentFiles {
public:
    // With no `list`, nothing is kept.
    explicit RecentFiles(std::filesystem::path list = {});

    const std::vector<std::filesystem::path>& files() const { return files_; }
    void add(const std::filesystem::path& file);

    static constexpr size_t kMostFiles = 10;

private:
    void read();

    std::filesystem::path list_;
    std::vector<std::filesystem::path> files_;
};

}  // namespace raypool::viewer
