#include "image/decode.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string_view>

#include "image/pixels.hpp"
#include "raypool/error.hpp"

namespace raypool::image {
namespace {

// Feeds stb and notices when it asks for more than there is. Left to itself, stb invents the rest
// of a cut TGA or BMP, and loops for ever on a cut HDR.
class Feed {
public:
    explicit Feed(std::span<const uint8_t> bytes) : rest_(bytes) {}

    bool ranOut() const { return ranOut_; }

    static int read(void* self, char* into, int wanted) {
        return static_cast<Feed*>(self)->copy(into, static_cast<size_t>(wanted));
    }
    static void skip(void* self, int count) {
        auto& rest = static_cast<Feed*>(self)->rest_;
        rest = rest.subspan(std::min(rest.size(), static_cast<size_t>(count)));
    }
    static int atEnd(void* self) { return static_cast<Feed*>(self)->rest_.empty() ? 1 : 0; }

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

// stb's buffer of RGBA values.
template <typename Channel>
struct Loaded {
    std::unique_ptr<Channel, void (*)(void*)> values{nullptr, stbi_image_free};
    int width = 0;
    int height = 0;
    int storedChannels = 0;

    size_t count() const { return size_t{4} * width * height; }
};

// Refuses what stb does not know, and sizes past the limits before they are allocated.
void checkHeader(std::span<const uint8_t> bytes) {
    if (bytes.empty()) throw Error(ErrorCode::InvalidInput, "the image file is empty");
    if (bytes.size() > INT_MAX) {
        throw Error(ErrorCode::InvalidInput, "the image file is past the limit of 2 GiB");
    }
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height,
                              nullptr) == 0) {
        throw Error(ErrorCode::InvalidInput,
                    "not an image in a supported format, or its header is damaged");
    }
    checkStoredSize(width, std::abs(int64_t{height}));  // a top-down BMP's is negative
}

template <typename Channel>
Loaded<Channel> loadWith(Channel* (*load)(const stbi_io_callbacks*, void*, int*, int*, int*, int),
                         std::span<const uint8_t> bytes) {
    constexpr stbi_io_callbacks kCallbacks{Feed::read, Feed::skip, Feed::atEnd};
    Feed feed(bytes);
    Loaded<Channel> image;
    image.values.reset(
        load(&kCallbacks, &feed, &image.width, &image.height, &image.storedChannels, 4));
    if (feed.ranOut()) throw Error(ErrorCode::InvalidInput, "the image file is cut short");
    if (!image.values) {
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
        .storedChannels = static_cast<uint32_t>(image.storedChannels),
        .rgba = {first, first + image.count() * sizeof(Channel)},
    };
}

template <typename Channel>
Image toFloats(const Loaded<Channel>& image) {
    return {static_cast<uint32_t>(image.width), static_cast<uint32_t>(image.height),
            std::vector<float>(image.values.get(), image.values.get() + image.count())};
}

bool isWebp(std::span<const uint8_t> bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return text.size() >= 12 && text.starts_with("RIFF") && text.substr(8).starts_with("WEBP");
}

Decoded decodeWebp(std::span<const uint8_t> bytes) {
    WebPBitstreamFeatures header;
    if (WebPGetFeatures(bytes.data(), bytes.size(), &header) == VP8_STATUS_OK) {
        checkStoredSize(header.width, header.height);
        Decoded image{.width = static_cast<uint32_t>(header.width),
                      .height = static_cast<uint32_t>(header.height),
                      .storedChannels = header.has_alpha != 0 ? 4u : 3u,
                      .rgba = std::vector<uint8_t>(size_t{4} * header.width * header.height)};
        if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), image.rgba.data(), image.rgba.size(),
                               4 * header.width) != nullptr) {
            return image;
        }
    }
    throw Error(ErrorCode::InvalidInput, "the WebP image is damaged, cut short or animated");
}

}  // namespace

Decoded decodeTexture(std::span<const uint8_t> bytes) {
    if (isWebp(bytes)) return decodeWebp(bytes);
    checkHeader(bytes);
    if (stbi_is_16_bit_from_memory(bytes.data(), static_cast<int>(bytes.size())) != 0) {
        return toDecoded(loadWith(stbi_load_16_from_callbacks, bytes));
    }
    return toDecoded(loadWith(stbi_load_from_callbacks, bytes));
}

Image decodeLinear(std::span<const uint8_t> bytes) {
    checkHeader(bytes);
    if (stbi_is_hdr_from_memory(bytes.data(), static_cast<int>(bytes.size())) != 0) {
        return toFloats(loadWith(stbi_loadf_from_callbacks, bytes));
    }
    // stb's own conversion to floats takes a gamma of 2.2 for sRGB.
    Image image = toFloats(loadWith(stbi_load_16_from_callbacks, bytes));
    constexpr float kWhite = UINT16_MAX;
    for (size_t i = 0; i < image.rgba.size(); i += 4) {
        const float alpha = image.rgba[i + 3] /= kWhite;
        for (float& value : std::span(&image.rgba[i], 3)) {
            value = alpha * linearFromSrgb(value / kWhite);
        }
    }
    return image;
}

}  // namespace raypool::image
