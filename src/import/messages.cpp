#include "import/messages.hpp"

#include <fmt/format.h>

#include "core/limits.hpp"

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

void checkTriangleCount(uint64_t triangles) {
    if (triangles <= limits::kTriangles) return;
    refuse("the scene has more than the limit of {} triangles", limits::kTriangles);
}

}  // namespace raypool::importer
