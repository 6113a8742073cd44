#include "image/decode.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <string_view>

#include "image/exr.hpp"
#include "image/memory_watch.hpp"
#include "image/pixels.hpp"
#include "image/png_decode.hpp"
#include "image/texels.hpp"
#include "image/tiff.hpp"
#include "raypool/error.hpp"

namespace raypool::image {
namespace {

// Gives stb its bytes, and notices when it asks for more than there is. Left to itself, stb invents
// the rest of a cut TGA or BMP, and loops for ever on a cut HDR.
class StbReader {
public:
    explicit StbReader(std::span<const uint8_t> bytes) : rest_(bytes) {}

    bool ranOut() const { return ranOut_; }

    static int read(void* self, char* into, int wanted) {
        return static_cast<StbReader*>(self)->copy(into, static_cast<size_t>(wanted));
    }
    static void skip(void* self, int count) {
        auto& rest = static_cast<StbReader*>(self)->rest_;
        rest = rest.subspan(std::min(rest.size(), static_cast<size_t>(count)));
    }
    static int atEnd(void* self) { return static_cast<StbReader*>(self)->rest_.empty() ? 1 : 0; }

private:
    int copy(char* into, size_t wanted) {
        // stb first reads ahead into a buffer of its own, which may stay partly empty. Any read
        // into another place is for bytes that it needs.
        if (readAhead_ == nullptr) readAhead_ = into;
        const size_t count = std::min(wanted, rest_.size());
        if (count < wanted && (count == 0 || into != readAhead_)) ranOut_ = true;
        if (count == 0 && wanted > 0 && fillerLeft_ > 0) {
            --fillerLeft_;
            *into = 1;  // a run of length 1, which ends an HDR scanline where stb's zeros never do
            return 1;
        }
        std::memcpy(into, rest_.data(), count);
        rest_ = rest_.subspan(count);
        return static_cast<int>(count);
    }

    std::span<const uint8_t> rest_;
    const char* readAhead_ = nullptr;
    uint32_t fillerLeft_ = 1 << 20;  // more than the longest scanline
    bool ranOut_ = false;
};

// stb's buffer.
template <typename Channel>
struct Loaded {
    std::unique_ptr<Channel, void (*)(void*)> values{nullptr, stbi_image_free};
    int width = 0;
    int height = 0;

    size_t pixels() const { return static_cast<size_t>(width) * height; }
};

template <typename Channel>
Loaded<Channel> loadWith(Channel* (*load)(const stbi_io_callbacks*, void*, int*, int*, int*, int),
                         std::span<const uint8_t> bytes, int channels = 4) {
    constexpr stbi_io_callbacks kCallbacks{StbReader::read, StbReader::skip, StbReader::atEnd};
    StbReader reader(bytes);
    const MemoryWatch memory;
    Loaded<Channel> image;
    int channelsInFile = 0;
    image.values.reset(
        load(&kCallbacks, &reader, &image.width, &image.height, &channelsInFile, channels));
    if (reader.ranOut()) throw Error(ErrorCode::InvalidInput, "the image file is cut short");
    if (!image.values) {
        memory.throwIfItRanOut();
        const char* reason = stbi_failure_reason();
        throw Error(ErrorCode::InvalidInput, fmt::format("the image cannot be decoded ({})",
                                                         reason != nullptr ? reason : "damaged"));
    }
    return image;
}

template <typename Channel>
Decoded toDecoded(const Loaded<Channel>& image) {
    const auto* first = reinterpret_cast<const uint8_t*>(image.values.get());
    return {
        .width = static_cast<uint32_t>(image.width),
        .height = static_cast<uint32_t>(image.height),
        .bytesPerChannel = sizeof(Channel),
        .rgba = {first, first + 4 * image.pixels() * sizeof(Channel)},
    };
}

// With four channels, a map of 16384x8192 would overflow stb's count of bytes.
Image decodeHdr(std::span<const uint8_t> bytes) {
    const Loaded<float> rgb = loadWith(stbi_loadf_from_callbacks, bytes, 3);
    Image image{static_cast<uint32_t>(rgb.width), static_cast<uint32_t>(rgb.height),
                std::vector<float>(4 * rgb.pixels(), 1.0f)};
    for (size_t i = 0; i < rgb.pixels(); ++i) {
        std::copy_n(rgb.values.get() + 3 * i, 3, &image.rgba[4 * i]);
    }
    return image;
}

float fractionAt(const Decoded& image, size_t index) {
    if (image.bytesPerChannel == 1) return static_cast<float>(image.rgba[index]) / UINT8_MAX;
    uint16_t word = 0;
    std::memcpy(&word, &image.rgba[2 * index], sizeof word);
    return static_cast<float>(word) / UINT16_MAX;
}

Decoded decodeWebp(std::span<const uint8_t> bytes) {
    const MemoryWatch memory;
    WebPBitstreamFeatures header;
    if (WebPGetFeatures(bytes.data(), bytes.size(), &header) == VP8_STATUS_OK) {
        Decoded image{.width = static_cast<uint32_t>(header.width),
                      .height = static_cast<uint32_t>(header.height),
                      .rgba = std::vector<uint8_t>(size_t{4} * header.width * header.height)};
        if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), image.rgba.data(), image.rgba.size(),
                               4 * header.width) != nullptr) {
            return image;
        }
    }
    memory.throwIfItRanOut();
    throw Error(ErrorCode::InvalidInput, "the WebP image is damaged, cut short or animated");
}

Image decodeFloats(std::span<const uint8_t> bytes, Header::Format format) {
    if (format == Header::Format::Exr) return decodeExrPicture(bytes);
    return format == Header::Format::Tiff ? decodeFloatTiff(bytes) : decodeHdr(bytes);
}

Decoded decodeIntegers(std::span<const uint8_t> bytes, const Header& header) {
    if (header.format == Header::Format::Webp) return decodeWebp(bytes);
    if (header.format == Header::Format::Tiff) return decodeTiff(bytes);
    if (header.format == Header::Format::Png) return decodePng(bytes);
    return header.bytesPerChannel == 2 ? toDecoded(loadWith(stbi_load_16_from_callbacks, bytes))
                                       : toDecoded(loadWith(stbi_load_from_callbacks, bytes));
}

}  // namespace

Decoded decodeTexture(std::span<const uint8_t> bytes) {
    const Header header = readHeader(bytes);
    Decoded texture = header.isLinear ? textureOf(decodeFloats(bytes, header.format))
                                      : decodeIntegers(bytes, header);
    texture.format = header.format;
    return texture;
}

Image decodeLinear(std::span<const uint8_t> bytes) {
    const Header header = readHeader(bytes);
    if (header.isLinear) return decodeFloats(bytes, header.format);
    // stb's own conversion to floats takes a gamma of 2.2 for sRGB.
    const Decoded stored = decodeIntegers(bytes, header);
    Image image{stored.width, stored.height,
                std::vector<float>(stored.rgba.size() / stored.bytesPerChannel)};
    for (size_t i = 0; i < image.rgba.size(); i += 4) {
        const float alpha = image.rgba[i + 3] = fractionAt(stored, i + 3);
        for (size_t c = i; c < i + 3; ++c) {
            image.rgba[c] = alpha * linearFromSrgb(fractionAt(stored, c));
        }
    }
    return image;
}

}  // namespace raypool::image
