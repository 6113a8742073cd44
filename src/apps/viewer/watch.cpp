#include "apps/viewer/watch.hpp"

#include <utility>

namespace raypool::viewer {

Watch::Stamp Watch::stampOf(const std::filesystem::path& file) {
    std::error_code missing;  // both calls then give a fixed value
    return {std::filesystem::last_write_time(file, missing),
            std::filesystem::file_size(file, missing)};
}

void Watch::follow(const std::vector<std::filesystem::path>& files) {
    const auto known = std::exchange(stamps_, {});
    for (const std::filesystem::path& file : files) {
        const auto earlier = known.find(file);
        stamps_.emplace(file, earlier != known.end() ? earlier->second : stampOf(file));
    }
}

bool Watch::changed() {
    bool differs = false;
    for (auto& [file, stamp] : stamps_) {
        const Stamp now = stampOf(file);
        differs |= std::exchange(stamp, now) != now;
    }
    return std::exchange(unsettled_, differs) && !differs;
}

}  // namespace raypool::viewer
