#include "api/picture_files.hpp"

#include "core/files.hpp"
#include "image/image_files.hpp"

namespace raypool::api {

std::filesystem::path siblingExr(const std::filesystem::path& picture) {
    if (image::outputFormatOf(picture) == image::OutputFormat::Exr) return {};
    return std::filesystem::path(picture).replace_extension(".exr");
}

void writePicture(const std::filesystem::path& path, const Image& picture,
                  const DisplaySettings& display) {
    const std::filesystem::path sibling = siblingExr(path);
    if (!picture.channels.empty() && !sibling.empty()) writeImage(sibling, picture, display);
    writeImage(path, picture, display);
}

void writeNewPicture(const std::filesystem::path& path, const Image& picture,
                     const DisplaySettings& display) {
    const auto write = [&](const std::filesystem::path& to) {
        writeNewFile(to, image::encodeImage(image::outputFormatOf(to), picture, display));
    };
    if (!picture.channels.empty() && !siblingExr(path).empty()) write(siblingExr(path));
    write(path);
}

}  // namespace raypool::api
