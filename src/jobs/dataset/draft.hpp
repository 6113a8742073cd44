#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "jobs/dataset/dataset.hpp"
#include "platform/files.hpp"

namespace raypool::jobs {

// A file of a data set that is written piece by piece, out of sight. A kill leaves no scrap where
// a loader would list it. Each call throws CannotWrite.
class Draft {
public:
    // `name` is below the data set's folder.
    Draft(const Dataset& dataset, const std::string& name);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();  // removes it, unless it was moved in

    const std::string& name() const { return name_; }
    const std::filesystem::path& path() const { return path_; }
    const std::filesystem::path& target() const { return target_; }

    void append(std::string_view text);

    // It is then on the disk.
    void close();

    // Closes it, and puts it in the target's place.
    void moveIn();

private:
    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path path_;
    platform::File file_;
};

}  // namespace raypool::jobs
