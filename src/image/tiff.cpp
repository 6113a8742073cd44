#include "image/tiff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <glm/gtc/packing.hpp>
#include <limits>
#include <vector>

#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "image/memory_watch.hpp"
#include "image/pixels.hpp"
#include "image/tiff_file.hpp"

namespace raypool::image {
namespace {

// How a TIFF stores its pixels. A block is a tile or a strip.
struct TiffLayout {
    explicit TiffLayout(const TiffFile& file);

    uint32_t width, height, blockWidth, blockHeight;
    uint16_t bits, samples, photometric, orientation;
    bool tiled, planar, isFloat;
    uint16_t colors;  // the samples before alpha
    bool premultiplied = false;
    bool isDirect;  // grey or RGB, in whole samples; libtiff converts all else to 8-bit RGBA
};

TiffLayout::TiffLayout(const TiffFile& file)
    : width(file.field<uint32_t>(TIFFTAG_IMAGEWIDTH)),
      height(file.field<uint32_t>(TIFFTAG_IMAGELENGTH)),
      bits(file.field<uint16_t>(TIFFTAG_BITSPERSAMPLE)),
      samples(file.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
      photometric(file.field<uint16_t>(TIFFTAG_PHOTOMETRIC)),
      orientation(file.field<uint16_t>(TIFFTAG_ORIENTATION)),
      tiled(TIFFIsTiled(file.get()) != 0),
      planar(file.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
      colors(photometric == PHOTOMETRIC_RGB ? 3 : 1) {
    blockWidth = tiled ? file.field<uint32_t>(TIFFTAG_TILEWIDTH) : width;
    blockHeight = tiled ? file.field<uint32_t>(TIFFTAG_TILELENGTH)
                        : std::min(file.field<uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
    uint16_t extraCount = 0;
    const uint16_t* extras = nullptr;
    TIFFGetFieldDefaulted(file.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras);
    premultiplied = extraCount > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    const auto format = file.field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
    isFloat = format == SAMPLEFORMAT_IEEEFP;
    isDirect = (photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_MINISBLACK) &&
               samples >= colors && (bits == 16 || bits == (isFloat ? 32 : 8)) &&
               (isFloat || format == SAMPLEFORMAT_UINT);
}

[[noreturn]] void refuseDamagedTiff(const MemoryWatch& memory) {
    memory.throwIfItRanOut();
    throw Error(ErrorCode::InvalidInput,
                "the TIFF image is damaged, cut short or of a kind that cannot be read");
}

// Copies one block of `plane`, whose top left pixel is (left, top), to its place in `rgba`.
template <typename Sample>
void placeBlock(const TiffLayout& t, const Sample* block, uint32_t left, uint32_t top,
                uint16_t plane, std::vector<Sample>& rgba) {
    const size_t stride = t.planar ? 1 : t.samples;
    const size_t used = t.planar ? 1 : std::min<size_t>(t.samples, t.colors + 1);
    const bool fromRight =
        t.orientation == ORIENTATION_TOPRIGHT || t.orientation == ORIENTATION_BOTRIGHT;
    const bool fromBottom =
        t.orientation == ORIENTATION_BOTLEFT || t.orientation == ORIENTATION_BOTRIGHT;
    for (size_t y = top; y < std::min(top + t.blockHeight, t.height); ++y) {
        const size_t row = (fromBottom ? t.height - 1 - y : y) * t.width;
        for (size_t x = left; x < std::min(left + t.blockWidth, t.width); ++x) {
            const Sample* from = block + stride * ((y - top) * t.blockWidth + x - left);
            Sample* to = &rgba[4 * (row + (fromRight ? t.width - 1 - x : x))];
            for (size_t i = 0; i < used; ++i) to[plane + i < t.colors ? plane + i : 3] = from[i];
            if (t.colors == 1) to[1] = to[2] = to[0];
        }
    }
}

template <typename Sample>
std::vector<Sample> readSamples(const TiffFile& file, const TiffLayout& t, Sample opaque) {
    const size_t rowSamples = size_t{t.blockWidth} * (t.planar ? 1 : t.samples);
    const auto block = std::make_unique_for_overwrite<Sample[]>(rowSamples * t.blockHeight);
    std::vector<Sample> rgba;
    const int planes = t.planar ? std::min<int>(t.samples, t.colors + 1) : 1;
    for (int plane = 0; plane < planes; ++plane) {
        for (uint32_t y = 0; y < t.height; y += t.blockHeight) {
            const size_t rows = t.tiled ? t.blockHeight : std::min(t.blockHeight, t.height - y);
            const auto bytes = static_cast<tmsize_t>(sizeof(Sample) * rowSamples * rows);
            for (uint32_t x = 0; x < t.width; x += t.blockWidth) {
                const MemoryWatch memory;
                TIFF* tiff = file.get();
                const tmsize_t got =
                    t.tiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, plane),
                                                  block.get(), bytes)
                            : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane),
                                                   block.get(), bytes);
                if (got != bytes) refuseDamagedTiff(memory);
                rgba.resize(size_t{4} * t.width * t.height,
                            opaque);  // once there are pixels at all
                placeBlock(t, block.get(), x, y, plane, rgba);
            }
        }
    }
    return rgba;
}

template <typename Sample>
std::vector<uint8_t> readStraightBytes(const TiffFile& file, const TiffLayout& t) {
    constexpr uint32_t kOne = std::numeric_limits<Sample>::max();
    std::vector<Sample> rgba = readSamples<Sample>(file, t, kOne);
    for (size_t i = 0; t.premultiplied && i < rgba.size(); ++i) {
        const uint32_t alpha = rgba[i | 3];
        if (i % 4 != 3 && alpha > 0) rgba[i] = std::min((rgba[i] * kOne + alpha / 2) / alpha, kOne);
    }
    const auto* first = reinterpret_cast<const uint8_t*>(rgba.data());
    return {first, first + sizeof(Sample) * rgba.size()};
}

// Palettes, single bits, CMYK and the like.
std::vector<uint8_t> readConverted(const TiffFile& file, const TiffLayout& t) {
    static_assert(std::endian::native == std::endian::little, "red is the lowest byte of a word");
    const size_t pixels = size_t{t.width} * t.height;
    const std::unique_ptr<void, void (*)(void*)> words(std::calloc(pixels, 4), std::free);
    const MemoryWatch memory;
    if (!words) throw std::bad_alloc();
    if (!TIFFReadRGBAImageOriented(file.get(), t.width, t.height,
                                   static_cast<uint32_t*>(words.get()), ORIENTATION_TOPLEFT,
                                   /*stop on error*/ 1)) {
        refuseDamagedTiff(memory);
    }
    const auto* first = static_cast<const uint8_t*>(words.get());
    return {first, first + 4 * pixels};
}

}  // namespace

bool isTiff(std::span<const uint8_t> bytes) {
    using namespace std::string_view_literals;
    const std::string_view start = asText(bytes).substr(0, 4);
    return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

std::optional<Header> readTiffHeader(std::span<const uint8_t> bytes) {
    const TiffFile file(bytes);
    if (!file.get()) return std::nullopt;
    const TiffLayout t(file);
    checkStoredSize(t.width, t.height);
    if (t.blockWidth == 0 || t.blockHeight == 0) return std::nullopt;
    constexpr uint32_t kOverhang = 15;  // a tile's sides are multiples of 16
    checkTileSize(t.blockWidth, t.blockHeight, t.width, t.height, kOverhang);
    const uint64_t pixelBits =
        uint64_t{std::max<uint16_t>(t.samples, 4)} * std::max<uint16_t>(t.bits, 8);
    const uint64_t pixels =
        uint64_t{std::max(t.width, t.blockWidth)} * std::max(t.height, t.blockHeight);
    if (pixels * pixelBits / 8 > limits::kImageFileBytes) {
        throw PastLimit(fmt::format(
            "the image is {}x{}; the limit for its format is 2 GiB, decoded", t.width, t.height));
    }
    return Header{Header::Format::Tiff, t.width, t.height, t.isDirect && t.bits > 8 ? 2u : 1u,
                  t.isDirect && t.isFloat};
}

Decoded decodeTiff(std::span<const uint8_t> bytes) {
    const TiffFile file(bytes);
    if (!file.get()) throw std::bad_alloc();  // it has been opened before
    const TiffLayout t(file);
    if (!t.isDirect) return {t.width, t.height, 1, readConverted(file, t)};
    return {
        t.width, t.height, t.bits / 8u,
        t.bits == 8 ? readStraightBytes<uint8_t>(file, t) : readStraightBytes<uint16_t>(file, t)};
}

Image decodeFloatTiff(std::span<const uint8_t> bytes) {
    const TiffFile file(bytes);
    if (!file.get()) throw std::bad_alloc();
    const TiffLayout t(file);
    Image image{t.width, t.height};
    if (t.bits == 32) {
        image.rgba = readSamples(file, t, 1.0f);
    } else {
        const std::vector<uint16_t> halves = readSamples(file, t, glm::packHalf1x16(1));
        image.rgba.resize(halves.size());
        std::ranges::transform(halves, image.rgba.begin(), glm::unpackHalf1x16);
    }
    for (size_t i = 0; !t.premultiplied && i < image.rgba.size(); ++i) {
        if (i % 4 != 3 && image.rgba[i | 3] > 0) image.rgba[i] *= image.rgba[i | 3];
    }
    return image;
}

}  // namespace raypool::image
