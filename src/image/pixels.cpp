#include "image/pixels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "interop/tone_mapping.h"
#include "raypool/error.hpp"

namespace raypool::image {

void checkStoredSize(int64_t width, int64_t height) {
    if (width < 1 || height < 1) throw Error(ErrorCode::InvalidInput, "the image has no pixels");
    if (std::max(width, height) > limits::kTextureSide ||
        static_cast<uint64_t>(width * height) > limits::kImagePixels) {
        throw PastLimit(fmt::format("the image is {}x{}; the limits are {} a side and {} pixels",
                                    width, height, limits::kTextureSide, limits::kImagePixels));
    }
}

void checkPixels(const Image& image) {
    checkStoredSize(image.width, image.height);
    if (image.rgba.size() != size_t{4} * image.width * image.height) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("a {}x{} image needs four values a pixel, but has {} in all",
                                image.width, image.height, image.rgba.size()));
    }
    std::set<std::string> names{"", "R", "G", "B", "A"};
    if (!image.transmittance.empty()) {
        if (image.transmittance.size() != image.rgba.size() / 4 * 3)
            throw Error(ErrorCode::InvalidArgument, "transmittance needs three values a pixel");
        names.insert({"AR", "AG", "AB"});
    }
    for (const Channel& channel : image.channels) {
        if (names.insert(channel.name).second && channel.values.size() == image.rgba.size() / 4) {
            continue;
        }
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("the channel '{}' needs a name of its own and one value a pixel",
                                channel.name));
    }
}

float srgbFromLinear(float linear) {
    return interop::srgbFromLinear(linear);
}

float linearFromSrgb(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

}  // namespace raypool::image
