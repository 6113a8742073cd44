#include "raypool/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "api/settings/table.hpp"
#include "core/files.hpp"
#include "image/channels.hpp"
#include "image/image_files.hpp"
#include "image/pixels.hpp"
#include "jobs/picture_target.hpp"
#include "raypool/error.hpp"

namespace raypool {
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

void checkDistinct(const FileRole& output, std::span<const FileRole> others) {
    for (const FileRole& other : others) {
        if (!isSameFile(output.path, other.path)) continue;
        throw Error(ErrorCode::CannotWrite, fmt::format("{} '{}' would overwrite {}", output.role,
                                                        output.path.string(), other.role));
    }
}

}  // namespace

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

std::filesystem::path siblingExr(const std::filesystem::path& picture) {
    if (image::outputFormatOf(picture) == image::OutputFormat::Exr) return {};
    return std::filesystem::path(picture).replace_extension(".exr");
}

void writePicture(const std::filesystem::path& path, Image picture,
                  const DisplaySettings& display) {
    writePicture(path, std::move(picture), display, {});
}

std::vector<std::string> writePicture(const std::filesystem::path& path, Image picture,
                                      const DisplaySettings& display, const AovPngs& aovPngs) {
    image::checkPixels(picture);
    api::checkRanges({.depthScale = aovPngs.depthScale});
    std::vector<std::string_view> aovs(picture.channels.size());
    std::ranges::transform(picture.channels, aovs.begin(), image::aovOf);
    jobs::PictureTarget target{
        .path = path, .aovs = jobs::aovFilesOf(aovs, aovPngs.wanted), .display = display};
    if (aovPngs.depthScale) target.aovs.depthScale = *aovPngs.depthScale;
    checkPictureTarget(target);
    std::vector<std::string> losses = lossesOf(target.aovs, path, picture, display);
    checkWrittenAsAsked(target,
                        writeToTarget(target, picture, display, jobs::Completion::Finished));
    return losses;
}

void writeNewPicture(const std::filesystem::path& path, const Image& picture,
                     const DisplaySettings& display) {
    const auto write = [&](const std::filesystem::path& to) {
        writeNewFile(to, image::encodeImage(image::outputFormatOf(to), picture, display));
    };
    if (!picture.channels.empty() && !siblingExr(path).empty()) write(siblingExr(path));
    write(path);
}

}  // namespace raypool
