#include "apps/cli/outputs.hpp"

#include <fmt/core.h>

#include "core/files.hpp"
#include "raypool/error.hpp"

namespace raypool::cli {
namespace {

bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
    namespace fs = std::filesystem;
    if (a.empty() || b.empty()) return false;
    std::error_code missing;
    if (fs::equivalent(a, b, missing)) return true;
    // Two outputs may not exist yet.
    const auto folder = [](const fs::path& path) { return fs::absolute(path).parent_path(); };
    return a.filename() == b.filename() && fs::equivalent(folder(a), folder(b), missing);
}

}  // namespace

void checkDistinct(const FileRole& output, std::span<const FileRole> others) {
    for (const FileRole& other : others) {
        if (!isSameFile(output.path, other.path)) continue;
        throw Error(ErrorCode::CannotWrite, fmt::format("{} '{}' would overwrite {}", output.role,
                                                        output.path.string(), other.role));
    }
}

void checkOutputs(const std::vector<FileRole>& outputs, std::vector<FileRole> inputs) {
    for (const FileRole& output : outputs) {
        if (output.path.empty()) continue;
        checkDistinct(output, inputs);
        checkWritable(output.path);
        // A link may lead to an output that is not there yet.
        const FileRole followed{output.role, destinationOf(output.path)};
        checkDistinct(followed, inputs);
        inputs.push_back(followed);
    }
}

void checkSideFilesAreKept(const std::vector<FileRole>& outputs, const SceneInfo& scene) {
    std::vector<FileRole> taken;
    taken.reserve(scene.sideFiles.size());
    for (const auto& file : scene.sideFiles) taken.push_back({"a file of the scene", file});
    for (const FileRole& output : outputs) checkDistinct(output, taken);
}

}  // namespace raypool::cli
