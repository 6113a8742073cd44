#include "image/image_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/letters.hpp"
#include "core/limits.hpp"
#include "image/decode.hpp"
#include "image/display.hpp"
#include "image/exr.hpp"
#include "image/headers.hpp"
#include "image/pixels.hpp"
#include "image/png.hpp"
#include "image/tiff.hpp"
#include "raypool/error.hpp"
#include "raypool/image.hpp"

namespace raypool {
namespace {

void checkDisplay(const DisplaySettings& display) {
    if (!std::isfinite(display.exposureStops)) {
        throw Error(ErrorCode::InvalidArgument, "the exposure is not a finite number");
    }
    const auto fits = [](float value) { return value >= 0 && value <= 1; };
    if (display.background && !std::ranges::all_of(*display.background, fits)) {
        throw Error(ErrorCode::InvalidArgument, "the background's values must be from 0 to 1");
    }
}

Image readWith(Image (*readExr)(const std::filesystem::path&), const std::filesystem::path& path) {
    const std::vector<uint8_t> start = readStart(path);
    try {
        if (image::isExr(start)) return readExr(path);
        checkFileSize(path, limits::kImageFileBytes, "an image file");
        // Only a JPEG's or a TIFF's header can lie beyond the start.
        if (!asText(start).starts_with("\xFF\xD8") && !image::isTiff(start))
            image::readHeader(start);
        return image::decodeLinear(readFile(path));
    } catch (const Error& cause) {
        throw Error(cause.code(), fmt::format("{}: {}", path.string(), cause.what()));
    }
}

}  // namespace

image::OutputFormat image::outputFormatOf(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".png") return OutputFormat::Png;
    if (extension == ".exr") return OutputFormat::Exr;
    throw Error(ErrorCode::CannotWrite,
                fmt::format("cannot write '{}': its name must end in .png or .exr", path.string()));
}

Image readImage(const std::filesystem::path& path) {
    return readWith(image::readExr, path);
}

Image image::readPicture(const std::filesystem::path& path) {
    return readWith(image::readExrPicture, path);
}

void checkImageWritable(const std::filesystem::path& path) {
    image::outputFormatOf(path);
    checkWritable(path);
}

std::vector<uint8_t> image::encodeImage(OutputFormat format, const Image& image,
                                        const DisplaySettings& display) {
    checkPixels(image);
    checkDisplay(display);
    if (format == OutputFormat::Png)
        return encodePng(toDisplayBytes(image, display), image.width, image.height);
    if (display.background) return encodeExr(overBackground(image, *display.background));
    return encodeExr(image);
}

void writeImage(const std::filesystem::path& path, const Image& image,
                const DisplaySettings& display) {
    writeFileAtomically(path, image::encodeImage(image::outputFormatOf(path), image, display));
}

}  // namespace raypool
