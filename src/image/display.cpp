#include "image/display.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat3x3.hpp>

#include "core/workers.hpp"
#include "image/pixels.hpp"

namespace raypool::image {
namespace {

// Every curve shows this as white, and its square is still a float.
constexpr float kBrightest = 1e12f;

// Khronos PBR Neutral. Colours below the knee lose only a dielectric's 4% reflection, so a lit
// surface shows its base colour. Brighter ones are compressed, and fade to white at the same hue.
glm::vec3 neutralCurve(const glm::vec3& light) {
    constexpr float kFresnel = 0.04f;
    constexpr float kKnee = 0.8f - kFresnel;
    constexpr float kDesaturation = 0.15f;
    const float least = std::min({light.r, light.g, light.b, 2 * kFresnel});
    const glm::vec3 color = light - (least - least * least / (4 * kFresnel));
    const float peak = std::max({color.r, color.g, color.b});
    if (peak <= kKnee) return color;
    const float shownPeak = 1 - (1 - kKnee) * (1 - kKnee) / (peak + 1 - 2 * kKnee);
    const float saturation = 1 / (kDesaturation * (peak - shownPeak) + 1);
    return shownPeak * glm::mix(glm::vec3(1), color / peak, saturation);
}

// Sobotka's AgX, with Wrensch's polynomial for its sigmoid. The matrices are listed by columns.
glm::vec3 agxCurve(const glm::vec3& light) {
    const glm::mat3 inset(0.8424791f, 0.0423282f, 0.0423757f,  //
                          0.0784336f, 0.8784686f, 0.0784336f,  //
                          0.0792237f, 0.0791661f, 0.8791430f);
    const glm::mat3 outset(1.1968790f, -0.0528969f, -0.0529716f,  //
                           -0.0980209f, 1.1519031f, -0.0980435f,  //
                           -0.0990297f, -0.0989612f, 1.1510737f);
    constexpr float kDarkestStop = -12.47393f;  // 10 stops below a grey of 0.18
    constexpr float kStops = 16.5f;
    const glm::vec3 x = glm::clamp((glm::log2(inset * light) - kDarkestStop) / kStops, 0.0f, 1.0f);
    glm::vec3 sigmoid(0);
    for (const float term : {15.5f, -40.14f, 31.96f, -6.868f, 0.4298f, 0.1191f, -0.00232f}) {
        sigmoid = sigmoid * x + term;
    }
    return glm::pow(glm::max(outset * sigmoid, 0.0f), glm::vec3(2.2f));
}

// Hill's fit of the ACES reference rendering and sRGB output transforms; matrices by columns.
glm::vec3 acesCurve(const glm::vec3& light) {
    const glm::mat3 acesFromRec709(0.59719f, 0.07600f, 0.02840f,  //
                                   0.35458f, 0.90834f, 0.13383f,  //
                                   0.04823f, 0.01566f, 0.83777f);
    const glm::mat3 rec709FromAces(1.60475f, -0.10208f, -0.00327f,  //
                                   -0.53108f, 1.10813f, -0.07276f,  //
                                   -0.07367f, -0.00605f, 1.07602f);
    const glm::vec3 x = acesFromRec709 * light;
    return rec709FromAces *
           ((x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.4329510f) + 0.238081f));
}

// NaN becomes 0.
float limitTo(float highest, float value) {
    return value > 0 ? std::min(value, highest) : 0;
}

uint8_t toByte(float fraction) {
    return static_cast<uint8_t>(std::lround(fraction * 255));
}

}  // namespace

glm::vec3 applyToneCurve(ToneCurve curve, const glm::vec3& light) {
    glm::vec3 shown = light;
    switch (curve) {
        case ToneCurve::Neutral: shown = neutralCurve(light); break;
        case ToneCurve::Agx: shown = agxCurve(light); break;
        case ToneCurve::Aces: shown = acesCurve(light); break;
        case ToneCurve::None: break;
    }
    return glm::clamp(shown, 0.0f, 1.0f);
}

std::vector<uint8_t> toDisplayBytes(const Image& image, const DisplaySettings& display) {
    const float gain = std::exp2(display.exposureStops);
    std::vector<uint8_t> bytes(image.rgba.size());
    forEachInParallel(bytes.size() / 4, [&](size_t pixel) {
        const size_t first = 4 * pixel;
        const float alpha = limitTo(1, image.rgba[first + 3]);
        const float scale = alpha > 0 ? gain / alpha : 0;
        glm::vec3 light;
        for (int c = 0; c < 3; ++c) light[c] = limitTo(kBrightest, scale * image.rgba[first + c]);
        glm::vec3 shown = applyToneCurve(display.toneCurve, light);
        if (display.background) {
            shown = glm::mix(glm::make_vec3(display.background->data()), shown, alpha);
        }
        for (int c = 0; c < 3; ++c) bytes[first + c] = toByte(srgbFromLinear(shown[c]));
        bytes[first + 3] = toByte(display.background ? 1 : alpha);
    });
    return bytes;
}

Image overBackground(Image image, const std::array<float, 3>& colour) {
    for (size_t first = 0; first < image.rgba.size(); first += 4) {
        const float uncovered = 1 - limitTo(1, image.rgba[first + 3]);
        for (size_t c = 0; c < 3; ++c) image.rgba[first + c] += uncovered * colour[c];
        image.rgba[first + 3] = 1;
    }
    return image;
}

}  // namespace raypool::image
