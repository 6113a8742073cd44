#include "image/texels.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/limits.hpp"
#include "image/pixels.hpp"

namespace raypool::image {
namespace {

float brightestFinite(const Image& image) {
    float brightest = 0;
    for (size_t i = 0; i < image.rgba.size(); ++i) {
        const float value = image.rgba[i];
        if (i % 4 != 3 && std::isfinite(value)) brightest = std::max(brightest, value);
    }
    return std::min(brightest, static_cast<float>(limits::kRadiance));
}

template <typename Curve>
std::vector<uint8_t> wordsOf(const Image& image, Curve colorCurve) {
    std::vector<uint8_t> bytes(sizeof(uint16_t) * image.rgba.size());
    for (size_t i = 0; i < image.rgba.size(); ++i) {
        const float value = i % 4 == 3 ? image.rgba[i] : colorCurve(image.rgba[i]);
        const auto word =
            static_cast<uint16_t>(value > 0 ? std::lround(std::min(value, 1.0f) * UINT16_MAX) : 0);
        std::memcpy(&bytes[sizeof word * i], &word, sizeof word);
    }
    return bytes;
}

}  // namespace

void repairRadiance(Image& image) {
    const float brightest = brightestFinite(image);
    for (size_t i = 0; i < image.rgba.size(); ++i) {
        float& value = image.rgba[i];
        if (i % 4 != 3) value = value > 0 ? std::min(value, brightest) : 0;
    }
}

Decoded textureOf(Image image) {
    for (size_t i = 0; i < image.rgba.size(); i += 4) {
        const float alpha = image.rgba[i + 3];
        if (!(alpha > 1.0f / UINT8_MAX && alpha < 1)) continue;
        for (size_t c = i; c < i + 3; ++c) image.rgba[c] /= alpha;
    }
    repairRadiance(image);
    Decoded texture{.width = image.width,
                    .height = image.height,
                    .bytesPerChannel = sizeof(uint16_t),
                    .rgba = wordsOf(image, [](float value) { return value; }),
                    .isLinear = true,
                    .peak = std::max(brightestFinite(image), 1.0f)};
    if (texture.peak > 1) {
        texture.overPeak =
            wordsOf(image, [&](float x) { return srgbFromLinear(x / texture.peak); });
    }
    return texture;
}

}  // namespace raypool::image
