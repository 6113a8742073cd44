#include "import/messages.hpp"

#include <fmt/format.h>

namespace raypool::importer {

std::string inQuotes(std::string_view text) {
    constexpr size_t kLongest = 200;
    return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

void checkSceneChoice(uint32_t sceneIndex, uint32_t sceneCount) {
    if (sceneIndex < sceneCount) return;
    throw Error(ErrorCode::InvalidArgument,
                fmt::format("there is no scene {}; the file has {}, numbered from 0", sceneIndex,
                            sceneCount));
}

}  // namespace raypool::importer
