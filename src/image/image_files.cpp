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
#include "image/lossy.hpp"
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
    if (display.quality < 1 || display.quality > 100) {
        throw Error(ErrorCode::InvalidArgument, "the quality must be from 1 to 100");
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
    if (extension == ".jpg" || extension == ".jpeg") return OutputFormat::Jpeg;
    if (extension == ".webp") return OutputFormat::Webp;
    throw Error(ErrorCode::CannotWrite,
                fmt::format("cannot write '{}': its name must end in .jpg, .webp, .png or .exr",
                            path.string()));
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

std::string image::lossOfAlpha(OutputFormat format, const Image& image,
                               const DisplaySettings& display) {
    if (format != OutputFormat::Jpeg || display.background) return "";
    constexpr float kOpaque = 254.5f / 255;
    for (size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
        if (image.rgba[alpha] >= kOpaque) continue;
        return "a JPEG has no alpha, so what is transparent is white; choose a colour with "
               "‹background›, or write a PNG or a WebP";
    }
    return "";
}

std::vector<uint8_t> image::encodeImage(OutputFormat format, const Image& image,
                                        const DisplaySettings& display) {
    checkPixels(image);
    checkDisplay(display);
    if (format == OutputFormat::Png)
        return encodePng(toDisplayBytes(image, display), image.width, image.height);
    if (format == OutputFormat::Webp)
        return encodeWebp(toDisplayBytes(image, display), image.width, image.height,
                          display.quality);
    if (format == OutputFormat::Jpeg) {
        DisplaySettings opaque = display;
        if (!opaque.background) opaque.background = {1, 1, 1};
        return encodeJpeg(toDisplayBytes(image, opaque), image.width, image.height,
                          display.quality);
    }
    if (display.background) return encodeExr(overBackground(image, *display.background));
    return encodeExr(image);
}

void writeImage(const std::filesystem::path& path, const Image& image,
                const DisplaySettings& display) {
    writeFileAtomically(path, image::encodeImage(image::outputFormatOf(path), image, display));
}

}  // namespace raypool
