#include "image/display.hpp"

#include <cmath>
#include <cstring>
#include <glm/gtc/type_ptr.hpp>

#include "core/workers.hpp"

namespace raypool::image {

interop::ToneMapping toneMappingOf(const DisplaySettings& display) {
    return {.background = display.background
                              ? glm::vec4(glm::make_vec3(display.background->data()), 1)
                              : glm::vec4(0),
            .gain = std::exp2(display.exposureStops),
            .curve = static_cast<uint32_t>(display.toneCurve)};
}

std::vector<uint8_t> toDisplayBytes(const Image& image, const DisplaySettings& display) {
    const interop::ToneMapping mapping = toneMappingOf(display);
    std::vector<uint8_t> bytes(image.rgba.size());
    forEachInParallel(bytes.size() / 4, [&](size_t pixel) {
        const glm::vec3 tint =
            image.transmittance.empty()
                ? glm::vec3(0)
                : interop::tintOf(glm::make_vec3(&image.transmittance[3 * pixel]));
        const glm::vec4 shown =
            interop::toneMapPixel(mapping, glm::make_vec4(&image.rgba[4 * pixel]), tint);
        // As lround, without its call: the values are not negative, and the sum is exact.
        const glm::vec<4, uint8_t> rounded(glm::dvec4(shown * 255.0f) + 0.5);
        std::memcpy(&bytes[4 * pixel], &rounded, 4);
    });
    return bytes;
}

Image overBackground(Image image, const std::array<float, 3>& colour) {
    for (size_t pixel = 0; pixel < image.rgba.size() / 4; ++pixel) {
        float* rgba = &image.rgba[4 * pixel];
        for (size_t c = 0; c < 3; ++c) {
            rgba[c] +=
                colour[c] * (image.transmittance.empty() ? 1 - interop::limitTo(1, rgba[3])
                                                         : image.transmittance[3 * pixel + c]);
        }
        rgba[3] = 1;
    }
    image.transmittance.clear();
    return image;
}

}  // namespace raypool::image
